apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for Network/public to be created
        Waiting for Port/kuttl-floatingip-dependency to be created
        Waiting for Project/alt-demo to be created
