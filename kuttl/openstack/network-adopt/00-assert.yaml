apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: first}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: witness}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
