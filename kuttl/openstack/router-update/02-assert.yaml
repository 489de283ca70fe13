apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-router-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {name: kuttl-router-update, adminStateUp: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: router, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Router, name: kuttl-router-update}
assertAll:
  - celExpr: "!has(router.status.resource.description)"
  - celExpr: "!has(router.status.resource.tags)"
