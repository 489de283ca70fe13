apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-router-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-router-minimal, status: ACTIVE, adminStateUp: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: router, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Router, name: kuttl-router-minimal}
assertAll:
  - celExpr: router.status.resource.projectID != ''
  - celExpr: "!has(router.status.resource.description)"
  - celExpr: "!has(router.status.resource.tags)"
  - celExpr: "!has(router.status.resource.externalGateways)"
