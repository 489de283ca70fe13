apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: ambiguous}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {enabled: false}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: unknown-id}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {id: 00000000-0000-4000-8000-000000000000}
