apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for Network/kuttl-subnet-dependency to be created
        Waiting for Router/kuttl-subnet-dependency to be created
        Waiting for Project/alt-demo to be created
