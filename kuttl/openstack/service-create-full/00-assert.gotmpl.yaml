apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Service
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: {{ .Namespace }}-named, type: {{ .Namespace }}, description: Every field, enabled: false}
