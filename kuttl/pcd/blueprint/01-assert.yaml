apiVersion: pcd.keelson.dev/v1alpha1
kind: ClusterBlueprint
metadata: {name: region}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  id: region
  resource:
    vncFloatingIP: 192.0.2.9
    storageBackends: [{name: san, configuration: san-a}]
