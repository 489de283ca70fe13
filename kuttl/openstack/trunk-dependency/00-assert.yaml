apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for Port/kuttl-trunk-dependency to be created
        Waiting for Project/alt-demo to be created
        Waiting for Port/kuttl-trunk-dependency-sub to be created
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: by-port}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for Port/kuttl-trunk-dependency to be created
        Waiting for Project/alt-demo to be created
