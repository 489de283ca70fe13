apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for Image/blank to be created
        Waiting for Flavor/nano to be created
        Waiting for Port/kuttl-server-dependency to be created
        Waiting for ServerGroup/kuttl-server-dependency to be created
        Waiting for KeyPair/kuttl-server-dependency to be created
        Waiting for Secret/user-data to be created
