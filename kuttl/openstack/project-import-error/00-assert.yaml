apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: kuttl-project-twin-1}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: kuttl-project-twin-2}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
