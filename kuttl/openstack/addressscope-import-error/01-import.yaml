apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: ambiguous}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: kuttl-addressscope-twin}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: unknown-id}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {id: 00000000-0000-4000-8000-000000000000}
