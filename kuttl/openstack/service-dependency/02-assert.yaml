apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: secret, apiVersion: v1, kind: Secret, name: openstack-clouds}
assertAll:
  - celExpr: has(secret.metadata.deletionTimestamp)
  - celExpr: secret.metadata.finalizers == ['openstack.k-orc.cloud/service']
