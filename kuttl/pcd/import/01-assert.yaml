apiVersion: pcd.keelson.dev/v1alpha1
kind: Host
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {hostname: kvm1.example.test, roles: [hypervisor]}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: ClusterBlueprint
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfig
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfigAssignment
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostRole
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
