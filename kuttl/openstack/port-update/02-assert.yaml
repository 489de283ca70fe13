apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-port-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {name: kuttl-port-update, adminStateUp: true, vnicType: direct}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs: [{ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-port-update}]
assertAll:
  - celExpr: "!has(port.status.resource.description)"
  - celExpr: "!has(port.status.resource.tags)"
  - celExpr: "!has(port.status.resource.securityGroups)"
  - celExpr: "!has(port.status.resource.allowedAddressPairs)"
