apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata: {name: kuttl-volumetype-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {name: kuttl-volumetype-update, isPublic: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: volumeType, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: VolumeType, name: kuttl-volumetype-update}
assertAll:
  - celExpr: "!has(volumeType.status.resource.description)"
