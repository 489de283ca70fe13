apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: storage}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: storage, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostClusterRole, name: storage}
assertAll:
  - celExpr: storage.status.conditions[1].observedGeneration == storage.metadata.generation
