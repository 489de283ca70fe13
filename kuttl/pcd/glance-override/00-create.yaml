# An override beats the admin endpoint. This one names the public Glance, whose uploads no hypervisor can read.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/region '' image_endpoint_override=/image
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
metadata: {name: library}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: image-library}
