apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RoleAssignment
metadata: {name: ambiguous}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {roleRef: {{ .Namespace }}}}
