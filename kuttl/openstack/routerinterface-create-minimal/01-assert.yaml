apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: interface}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: ACTIVE, deviceOwner: "network:router_interface"}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: subnet, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Subnet, name: kuttl-routerinterface-minimal}
  - {ref: router, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Router, name: kuttl-routerinterface-minimal}
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: interface}
assertAll:
  - celExpr: port.status.resource.deviceID == router.status.id
  - celExpr: port.status.resource.fixedIPs.map(a, a.subnetID) == [subnet.status.id]
