apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: config, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostConfig, name: config}
assertAll:
  - celExpr: config.status.conditions[1].message.contains('502')
