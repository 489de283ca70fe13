apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {name: kuttl-server-update}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: server, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-server-update}
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-server-update}
  - {ref: volume, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: kuttl-server-update}
  - {ref: extra, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-server-update-extra}
assertAll:
  - celExpr: server.status.resource.interfaces.map(i, i.portID) == [port.status.id]
  - celExpr: extra.status.resource.status == 'DOWN' && !has(extra.status.resource.deviceID)
  - celExpr: volume.status.resource.status == 'available' && !has(volume.status.resource.attachments)
  - celExpr: "!has(server.status.resource.tags)"
  - celExpr: "!has(server.status.resource.metadata)"
  - celExpr: "!has(server.status.resource.volumes)"
