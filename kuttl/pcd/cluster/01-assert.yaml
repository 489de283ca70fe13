apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata: {name: full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    vmHighAvailability: {enabled: true}
    autoResourceRebalancing: {enabled: true, rebalancingStrategy: vm_workload_consolidation, rebalancingFrequencyMins: 20}
    gpu: {enabled: true, mode: passthrough}
    cpu: {mode: custom, model: Cascadelake-Server}
