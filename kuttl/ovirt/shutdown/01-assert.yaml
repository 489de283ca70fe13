apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: ignores, apiVersion: ovirt.keelson.dev/v1alpha1, kind: VmStart, name: ignores}
assertAll:
  - celExpr: ignores.status.conditions[1].message.contains('has not shut down within 3s')
