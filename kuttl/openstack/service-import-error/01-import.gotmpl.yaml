apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Service
metadata: {name: ambiguous}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {type: {{ .Namespace }}}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Service
metadata: {name: unknown-id}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {id: 00000000-0000-4000-8000-000000000000}
