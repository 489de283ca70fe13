apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata: {name: kuttl-volumetype-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-volumetype-minimal, isPublic: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: volumeType, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: VolumeType, name: kuttl-volumetype-minimal}
assertAll:
  - celExpr: "!has(volumeType.status.resource.description)"
  - celExpr: "!has(volumeType.status.resource.extraSpecs)"
