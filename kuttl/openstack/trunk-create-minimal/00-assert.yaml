apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-trunk-minimal, adminStateUp: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: trunk, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Trunk, name: kuttl-trunk-minimal}
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-trunk-minimal}
assertAll:
  - celExpr: trunk.status.resource.portID == port.status.id
  - celExpr: has(trunk.status.resource.projectID)
  - celExpr: has(trunk.status.resource.tenantID)
  - celExpr: has(trunk.status.resource.status)
  - celExpr: has(trunk.status.resource.revisionNumber)
  - celExpr: has(trunk.status.resource.createdAt)
  - celExpr: has(trunk.status.resource.updatedAt)
  - celExpr: "!has(trunk.status.resource.description)"
  - celExpr: "!has(trunk.status.resource.tags)"
  - celExpr: "!has(trunk.status.resource.subports)"
