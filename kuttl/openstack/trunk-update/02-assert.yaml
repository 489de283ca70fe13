apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {name: kuttl-trunk-update, adminStateUp: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: trunk, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Trunk, name: kuttl-trunk-update}
assertAll:
  - celExpr: "!has(trunk.status.resource.description)"
  - celExpr: "!has(trunk.status.resource.tags)"
  - celExpr: "!has(trunk.status.resource.subports)"
