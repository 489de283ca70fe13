apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: library}
status:
  conditions: [{type: Available, status: "False"}, {type: Progressing, reason: Progressing}]
  resource: {roleStatus: failed}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: library, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostClusterRole, name: library}
assertAll:
  - celExpr: library.status.conditions[1].message.contains('Waiting for role image-library to converge')
