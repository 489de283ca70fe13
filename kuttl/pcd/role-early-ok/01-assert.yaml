apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: dns}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True"}]
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: library}
status:
  conditions: [{type: Available, status: "False"}, {type: Progressing}]
