apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: ambiguous}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {serviceRef: {{ .Namespace }}, interface: public}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: unknown-id}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {id: 00000000-0000-4000-8000-000000000000}
