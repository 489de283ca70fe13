apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-server-minimal, status: ACTIVE, availabilityZone: nova, configDrive: false}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: server, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-server-minimal}
  - {ref: image, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Image, name: blank}
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-server-minimal}
assertAll:
  - celExpr: server.status.resource.imageID == image.status.id
  - celExpr: server.status.resource.hostID != ''
  - celExpr: server.status.resource.interfaces.map(i, i.portID) == [port.status.id]
  - celExpr: port.status.resource.status == 'ACTIVE' && port.status.resource.deviceID == server.status.id
  - celExpr: "!has(server.status.resource.tags)"
  - celExpr: "!has(server.status.resource.metadata)"
  - celExpr: "!has(server.status.resource.volumes)"
