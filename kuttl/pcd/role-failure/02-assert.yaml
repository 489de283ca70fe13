apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: dns, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostClusterRole, name: dns}
assertAll:
  - celExpr: dns.status.conditions[1].message.contains('RoleUpdateConflict')
