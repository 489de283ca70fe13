apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-trunk-full-named, description: Every field, adminStateUp: false}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: trunk, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Trunk, name: kuttl-trunk-full}
  - {ref: tagged, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-trunk-full-tagged}
  - {ref: inheriting, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-trunk-full-inheriting}
assertAll:
  - celExpr: trunk.status.resource.tags.size() == 2 && ['one', 'two'].all(tag, tag in trunk.status.resource.tags)
  - celExpr: >-
      trunk.status.resource.subports.exists(s, s.portID == tagged.status.id && s.segmentationType == 'vlan' &&
      s.segmentationID == 10)
  - celExpr: >-
      trunk.status.resource.subports.exists(s, s.portID == inheriting.status.id && s.segmentationType == 'vlan' &&
      s.segmentationID == 2871)
