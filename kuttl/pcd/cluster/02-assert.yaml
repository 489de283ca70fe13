apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata: {name: hasty}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {autoResourceRebalancing: {enabled: false, rebalancingFrequencyMins: 10}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata: {name: full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {vmHighAvailability: {enabled: false}, cpu: {model: Cascadelake-Server}}
