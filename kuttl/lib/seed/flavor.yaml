apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata: {name: nano}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: m1.nano}}
