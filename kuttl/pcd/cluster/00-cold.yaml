# A cold region answers 500, for longer than one of these will wait.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/pcd/region '{"warmUpTime": 3600000}'
apply: [../../lib/pcd/seed/blueprint.yaml]
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata: {name: hasty}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {createRetryPeriod: 2s}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata: {name: full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource:
    vmHighAvailability: {enabled: true}
    autoResourceRebalancing: {enabled: true, rebalancingStrategy: vm_workload_consolidation, rebalancingFrequencyMins: 20}
    gpu: {enabled: true, mode: passthrough}
    cpu: {mode: custom, model: Cascadelake-Server}
