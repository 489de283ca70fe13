apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Group
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
