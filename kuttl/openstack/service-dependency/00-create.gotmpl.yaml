# The credentials are the only dependency of this kind.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Service
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {type: {{ .Namespace }}}
