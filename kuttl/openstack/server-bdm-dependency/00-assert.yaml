apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-bdm-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for Image/blank to be created
        Waiting for Volume/kuttl-server-bdm-dependency to be created
