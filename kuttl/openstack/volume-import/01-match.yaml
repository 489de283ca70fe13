apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-volume-import}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {size: 1, description: kuttl-volume-import}
