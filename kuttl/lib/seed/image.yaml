apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: blank}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: blank, visibility: public}}
