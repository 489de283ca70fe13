apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: first}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: second}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
