apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: public}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: public, external: true}}
