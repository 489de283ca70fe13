apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 2}]
  resource: {name: kuttl-trunk-update-renamed, description: Changed, tags: [changed], adminStateUp: false}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: trunk, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Trunk, name: kuttl-trunk-update}
  - {ref: a, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-trunk-update-a}
  - {ref: b, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-trunk-update-b}
assertAll:
  - celExpr: trunk.status.resource.subports.size() == 2
  - celExpr: >-
      trunk.status.resource.subports.exists(s, s.portID == a.status.id && s.segmentationType == 'vlan' &&
      s.segmentationID == 11)
  - celExpr: >-
      trunk.status.resource.subports.exists(s, s.portID == b.status.id && s.segmentationType == 'vlan' &&
      s.segmentationID == 10)
