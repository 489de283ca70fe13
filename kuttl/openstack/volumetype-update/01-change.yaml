apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata: {name: kuttl-volumetype-update}
spec:
  resource: {name: kuttl-volumetype-update-renamed, description: Changed, isPublic: false}
