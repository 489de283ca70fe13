apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: second}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {description: Adopted}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: second, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: second}
  - {ref: witness, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: witness}
assertAll:
  - celExpr: second.status.id == witness.status.id
