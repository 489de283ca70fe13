apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: hypervisor}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {hostCluster: compute}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: storage}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: library}
status:
  conditions: [{type: Available, status: "False"}, {type: Progressing}]
  resource: {roleStatus: ok}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: library, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostClusterRole, name: library}
assertAll:
  - celExpr: library.status.conditions[1].message.contains('Waiting for role image-library to converge')
