apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Group
metadata: {name: by-id}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: {{ .Namespace }}}
