apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: demo-1}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: ACTIVE}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: demo-2}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: ACTIVE}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: demo-3}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: ACTIVE}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: a, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: demo-1}
  - {ref: b, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: demo-2}
  - {ref: c, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: demo-3}
  - {ref: address, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: FloatingIP, name: demo}
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: demo-1}
assertAll:
  - celExpr: a.status.resource.hostID != b.status.resource.hostID
  - celExpr: b.status.resource.hostID != c.status.resource.hostID
  - celExpr: c.status.resource.hostID != a.status.resource.hostID
  - celExpr: "[a, b, c].all(s, !has(s.status.resource.imageID) && s.status.resource.volumes.size() == 1)"
  - celExpr: address.status.resource.status == 'ACTIVE' && address.status.resource.portID == port.status.id
timeout: 300
