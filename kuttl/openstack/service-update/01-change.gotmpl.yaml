apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Service
metadata: {name: {{ .Namespace }}}
spec:
  resource: {name: {{ .Namespace }}-renamed, type: {{ .Namespace }}-other, description: Changed, enabled: false}
