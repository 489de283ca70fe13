# The filter waits: the only candidate has a name that merely starts with the wanted one.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-import-not}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    content:
      diskFormat: raw
      download: {url: '{{ env "KEELSON_IMAGE_URL" }}'}
    tags: [kuttl-image-import]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: by-filter}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: kuttl-image-import, tags: [kuttl-image-import]}}
