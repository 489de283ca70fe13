apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: server, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-server-dependency}
  - {ref: volume, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: kuttl-server-dependency}
assertAll:
  - celExpr: server.status.resource.volumes.map(v, v.id) == [volume.status.id]
