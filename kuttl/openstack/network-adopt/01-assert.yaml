apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: second, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: second}
  - {ref: witness, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: witness}
assertAll:
  - celExpr: "!has(second.status.id)"
  - celExpr: 'second.status.conditions[1].message.endsWith("keelson.dev/adopt: " + witness.status.id)'
