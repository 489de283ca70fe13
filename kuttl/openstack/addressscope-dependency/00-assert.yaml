apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: kuttl-addressscope-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: Waiting for Project/alt-demo to be created
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: by-project}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: Waiting for Project/alt-demo to be created
