# A 404 for an interface without an address does not mean that the host is gone.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/pcd/region '{"ignoresUnassign": true}'
apply:
  - ../../lib/pcd/seed/blueprint.yaml
  - ../../lib/pcd/seed/host.yaml
  - ../../lib/pcd/seed/config.yaml
  - ../../lib/pcd/seed/assignment.yaml
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: Host
metadata: {name: kvm2}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  import: {filter: {hostname: kvm2.example.test}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfig
metadata: {name: bonded}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource:
    blueprintRef: region
    mgmtInterface: bond0
    vmConsoleInterface: eno1
    hostLivenessInterface: eno1
    imagelibInterface: eno1
    tunnelingInterface: eno2
    networkLabels: {physnet1: eno2}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfigAssignment
metadata: {name: no-address}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm2, hostConfigRef: bonded}
