apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: library, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostClusterRole, name: library}
assertAll:
  - celExpr: library.status.conditions[1].message.contains('to be assigned a host config')
