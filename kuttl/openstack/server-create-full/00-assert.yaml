apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-server-full-named
    availabilityZone: nova
    configDrive: true
    metadata: [{key: env, value: test}, {key: role, value: web}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: server, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-server-full}
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-server-full}
  - {ref: volume, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: kuttl-server-full}
  - {ref: group, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: ServerGroup, name: kuttl-server-full}
assertAll:
  - celExpr: >-
      server.status.resource.tags.size() == 2 && 'one' in server.status.resource.tags && 'two' in
      server.status.resource.tags
  - celExpr: server.status.resource.serverGroups == [group.status.id]
  - celExpr: server.status.resource.volumes.map(v, v.id) == [volume.status.id]
  - celExpr: >-
      server.status.resource.interfaces[0].fixedIPs.exists(a, a.ipAddress ==
      port.status.resource.fixedIPs[0].ip)
  - celExpr: volume.status.resource.status == 'in-use'
  - celExpr: volume.status.resource.attachments.map(a, a.serverID) == [server.status.id]
