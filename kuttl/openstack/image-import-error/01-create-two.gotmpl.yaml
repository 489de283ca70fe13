apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-twin-1}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    content:
      diskFormat: raw
      download: {url: '{{ env "KEELSON_IMAGE_URL" }}'}
    tags: [kuttl-image-twin]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-twin-2}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    content:
      diskFormat: raw
      download: {url: '{{ env "KEELSON_IMAGE_URL" }}'}
    tags: [kuttl-image-twin]
