apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: kuttl-servergroup-import}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {policy: affinity}
