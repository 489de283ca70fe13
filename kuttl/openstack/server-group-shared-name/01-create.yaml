apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: imported}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: kuttl-group-shared-name}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-group-shared-name}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: private
    addresses: [{subnetRef: private}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-group-shared-name}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    flavorRef: nano
    imageRef: blank
    ports: [{portRef: kuttl-group-shared-name}]
    schedulerHints: {serverGroupRef: imported}
