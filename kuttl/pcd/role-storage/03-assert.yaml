apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: storage, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostClusterRole, name: storage}
assertAll:
  - celExpr: storage.status.conditions[1].message.contains('(theirs) is present on host')
