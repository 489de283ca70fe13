# No top-level image: the root disk is a new volume made from the image, beside a blank one.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml, ../../lib/seed/flavor.yaml, ../../lib/seed/image.yaml, ../../lib/seed/private.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-server-bdm}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: private
    addresses: [{subnetRef: private}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-server-bdm}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {size: 1}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-bdm}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    flavorRef: nano
    ports: [{portRef: kuttl-server-bdm}]
    volumes: [{volumeRef: kuttl-server-bdm}]
    blockDevices:
      - sourceType: image
        imageRef: blank
        destinationType: volume
        bootIndex: 0
        volumeSizeGiB: 1
        deleteOnTermination: true
        diskBus: virtio
        deviceType: disk
        volumeType: lvmdriver-1
        tag: root
      - {sourceType: blank, destinationType: volume, volumeSizeGiB: 2, deleteOnTermination: true}
