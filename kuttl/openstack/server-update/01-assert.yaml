apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 2}]
  resource:
    name: kuttl-server-update-renamed
    tags: [changed]
    metadata: [{key: role, value: web}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: server, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-server-update}
  - {ref: volume, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: kuttl-server-update}
  - {ref: extra, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-server-update-extra}
assertAll:
  - celExpr: server.status.resource.interfaces.size() == 2
  - celExpr: server.status.resource.volumes.map(v, v.id) == [volume.status.id]
  - celExpr: extra.status.resource.status == 'ACTIVE' && extra.status.resource.deviceID == server.status.id
  - celExpr: volume.status.resource.attachments.map(a, a.serverID) == [server.status.id]
