# One image is streamed with its hash checked, and one is unpacked on the way.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    name: kuttl-image-full-named
    visibility: private
    tags: [two, one]
    content:
      containerFormat: bare
      diskFormat: raw
      download:
        url: '{{ env "KEELSON_IMAGE_URL" }}'
        hash: {algorithm: sha256, value: '{{ env "KEELSON_IMAGE_SHA256" }}'}
    properties:
      architecture: x86_64
      minDiskGB: 1
      minMemoryMB: 64
      hardware: {cpuCores: 2, diskBus: scsi, qemuGuestAgent: true}
      operatingSystem: {distro: debian, version: "12"}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-full-gzip}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    content:
      diskFormat: raw
      download: {url: '{{ env "KEELSON_IMAGE_URL" }}.gz', decompress: gz}
