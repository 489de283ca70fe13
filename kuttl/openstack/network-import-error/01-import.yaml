apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: ambiguous}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {description: kuttl-network-twin}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: unknown-id}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {id: 00000000-0000-4000-8000-000000000000}
