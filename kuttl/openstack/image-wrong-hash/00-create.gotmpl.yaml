# Content that does not match its hash never becomes an image.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-wrong-hash}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    content:
      diskFormat: raw
      download:
        url: '{{ env "KEELSON_IMAGE_URL" }}'
        hash: {algorithm: md5, value: 0123456789abcdef0123456789abcdef}
