# The credentials are the only dependency of this kind.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: kuttl-domain-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {enabled: false}
