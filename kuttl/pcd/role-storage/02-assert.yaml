apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: storage}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
