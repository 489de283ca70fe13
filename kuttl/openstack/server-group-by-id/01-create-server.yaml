# This one joins through ORC v2.6's spelling of the field.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/import-by-id servergroup/kuttl-group-by-id imported
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-group-by-id}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: private
    addresses: [{subnetRef: private}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-group-by-id}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    flavorRef: nano
    imageRef: blank
    ports: [{portRef: kuttl-group-by-id}]
    serverGroupRef: imported
