apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/sim DELETE calls
  - script: ../../lib/import-by-id hosts.pcd.keelson.dev/kvm1 found
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: ClusterBlueprint
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  managementPolicy: unmanaged
  import: {filter: {name: region}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfig
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  managementPolicy: unmanaged
  import: {filter: {name: config}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfigAssignment
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  managementPolicy: unmanaged
  import: {filter: {hostRef: kvm1}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  managementPolicy: unmanaged
  import: {filter: {name: compute}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  managementPolicy: unmanaged
  import: {filter: {hostRef: kvm1, role: hypervisor}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostRole
metadata: {name: found}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  managementPolicy: unmanaged
  import: {filter: {hostRef: kvm1, role: pf9-neutron-base}}
