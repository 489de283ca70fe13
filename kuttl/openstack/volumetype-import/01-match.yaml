apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata: {name: kuttl-volumetype-import}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {description: kuttl-volumetype-import}
