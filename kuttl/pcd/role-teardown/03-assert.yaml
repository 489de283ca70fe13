apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: assignment, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostConfigAssignment, name: assignment}
assertAll:
  - celExpr: assignment.status.conditions[1].message.contains('HostInAuthState')
