# Three roles land at once. Two converge, so the host reads `ok` while the third has no marker yet.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/pcd/region '{"concurrentRoles": true, "heldRoles": ["image-library", "dns"]}'
apply:
  - ../../lib/pcd/seed/blueprint.yaml
  - ../../lib/pcd/seed/host.yaml
  - ../../lib/pcd/seed/config.yaml
  - ../../lib/pcd/seed/assignment.yaml
  - ../../lib/pcd/seed/cluster.yaml
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: hypervisor}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: hypervisor, hostClusterRef: compute}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: storage}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: persistent-storage, backends: [filer-a]}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: library}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: image-library}
