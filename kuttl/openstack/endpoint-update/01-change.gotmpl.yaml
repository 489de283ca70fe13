apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: {{ .Namespace }}}
spec:
  resource: {interface: admin, url: "https://kuttl.example.test/v10", enabled: false}
