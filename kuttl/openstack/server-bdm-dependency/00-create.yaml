apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml, ../../lib/seed/flavor.yaml, ../../lib/seed/private.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-server-bdm-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: private
    addresses: [{subnetRef: private}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-bdm-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    flavorRef: nano
    ports: [{portRef: kuttl-server-bdm-dependency}]
    blockDevices:
      - sourceType: image
        imageRef: blank
        destinationType: volume
        bootIndex: 0
        volumeSizeGiB: 1
        deleteOnTermination: true
      - {sourceType: volume, volumeRef: kuttl-server-bdm-dependency}
