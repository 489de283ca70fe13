apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {enabled: false}
