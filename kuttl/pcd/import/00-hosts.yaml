# A hostname has to match exactly, and once. The list also holds a host that has not reported in.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/region
  - script: ../../lib/pcd/sim POST hosts '{}'
  - script: |-
      ../../lib/pcd/sim POST hosts '{"hostname": "kvm2.example.test"}'
apply:
  - ../../lib/pcd/seed/blueprint.yaml
  - ../../lib/pcd/seed/host.yaml
  - ../../lib/pcd/seed/config.yaml
  - ../../lib/pcd/seed/assignment.yaml
  - ../../lib/pcd/seed/cluster.yaml
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: Host
metadata: {name: twice}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  import: {filter: {hostname: kvm2.example.test}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: Host
metadata: {name: short}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  import: {filter: {hostname: kvm1}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: hypervisor}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: hypervisor, hostClusterRef: compute}
