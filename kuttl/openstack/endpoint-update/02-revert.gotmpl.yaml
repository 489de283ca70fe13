# A step is a merge patch, so null drops a field.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: {{ .Namespace }}}
spec:
  resource: {interface: public, url: "https://kuttl.example.test/v1", enabled: null}
