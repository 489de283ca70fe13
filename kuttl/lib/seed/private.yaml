# The seeded router joins this subnet to the public network.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: private}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: private}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: private}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: private-subnet, networkRef: private}}
