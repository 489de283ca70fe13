apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RoleAssignment
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
