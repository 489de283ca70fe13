# A server with three kinds of disk. It uses the flavor and network of import.yaml.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata:
  name: database
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    flavorRef: small
    ports: [{portRef: database}]
    # Given to Nova at creation, and fixed from then on.
    blockDevices:
      # The root disk: a new volume made from an image, which goes with the server.
      - sourceType: image
        imageRef: database
        destinationType: volume
        volumeSizeGiB: 10
        bootIndex: 0
        deleteOnTermination: true
      # Empty scratch space. With no bootIndex, a device is not bootable.
      - sourceType: blank
        destinationType: volume
        volumeSizeGiB: 5
        deleteOnTermination: true
        tag: scratch
    # Attached once the server runs. Edit this list at any time; its volumes outlive the server.
    volumes: [{volumeRef: database}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata:
  name: database
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {size: 20}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata:
  name: database
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: private
    addresses: [{subnetRef: private}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata:
  name: database
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    content:
      diskFormat: raw
      download:
        url: ${KEELSON_IMAGE_URL}
