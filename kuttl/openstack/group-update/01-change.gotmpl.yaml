apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Group
metadata: {name: {{ .Namespace }}}
spec:
  resource: {name: {{ .Namespace }}-renamed, description: Changed}
