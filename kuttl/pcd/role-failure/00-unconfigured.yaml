# resmgr would take a role before a host config, and leave the host inconsistent.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/pcd/region '{"convergeTime": 3600000}'
apply: [../../lib/pcd/seed/blueprint.yaml, ../../lib/pcd/seed/host.yaml, ../../lib/pcd/seed/config.yaml]
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: library}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: image-library, failureGracePeriod: 1h}
