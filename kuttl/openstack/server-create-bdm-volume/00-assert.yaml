apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-bdm-volume}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-boot-volume}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-server-bdm-volume}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: in-use, bootable: true}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-server-boot-volume}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: in-use}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: server, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-server-bdm-volume}
  - {ref: volume, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: kuttl-server-bdm-volume}
assertAll:
  - celExpr: "!has(server.status.resource.imageID)"
  - celExpr: server.status.resource.volumes.map(v, v.id) == [volume.status.id]
  - celExpr: volume.status.resource.attachments.map(a, a.serverID) == [server.status.id]
