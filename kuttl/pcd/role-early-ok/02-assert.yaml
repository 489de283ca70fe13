apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: library}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {roleStatus: ok, granularRoles: {pf9-glance-role: applied}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: dns}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
