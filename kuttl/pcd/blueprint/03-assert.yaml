apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: second, apiVersion: pcd.keelson.dev/v1alpha1, kind: ClusterBlueprint, name: second}
assertAll:
  - celExpr: second.status.conditions[1].message.contains('The region already has the blueprint region')
