apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-port-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-port-minimal
    status: DOWN
    adminStateUp: true
    portSecurityEnabled: true
    vnicType: normal
    revisionNumber: 1
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-port-minimal}
  - {ref: network, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: kuttl-port-minimal}
assertAll:
  - celExpr: port.status.resource.networkID == network.status.id
  - celExpr: port.status.resource.macAddress != ''
  - celExpr: "!has(port.status.resource.fixedIPs)"
  - celExpr: "!has(port.status.resource.securityGroups)"
  - celExpr: "!has(port.status.resource.description)"
  - celExpr: "!has(port.status.resource.tags)"
  - celExpr: "!has(port.status.resource.deviceID)"
