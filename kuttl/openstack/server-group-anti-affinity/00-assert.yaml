apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-spread-1}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-spread-2}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-spread-3}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: a, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-spread-1}
  - {ref: b, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-spread-2}
  - {ref: c, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-spread-3}
assertAll:
  - celExpr: a.status.resource.hostID != b.status.resource.hostID
  - celExpr: b.status.resource.hostID != c.status.resource.hostID
  - celExpr: c.status.resource.hostID != a.status.resource.hostID
