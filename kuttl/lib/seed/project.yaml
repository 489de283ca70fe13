# Neutron gives each project a default security group that outlives it, so a new project would leak one.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: alt-demo}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {name: alt_demo}}
