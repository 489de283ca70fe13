apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-group-by-name}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: server, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-group-by-name}
  - {ref: group, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: ServerGroup, name: kuttl-group-by-name}
assertAll:
  - celExpr: server.status.resource.serverGroups == [group.status.id]
