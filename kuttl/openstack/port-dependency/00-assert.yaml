apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-port-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for Network/private to be created
        Waiting for Subnet/private to be created
        Waiting for SecurityGroup/kuttl-port-dependency to be created
        Waiting for Project/alt-demo to be created
