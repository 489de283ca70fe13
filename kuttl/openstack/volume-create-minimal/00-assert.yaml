apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-volume-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-volume-minimal
    size: 1
    status: available
    bootable: false
    encrypted: false
    multiattach: false
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: volume, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: kuttl-volume-minimal}
assertAll:
  - celExpr: volume.status.resource.volumeType != '' && volume.status.resource.userID != ''
  - celExpr: "!has(volume.status.resource.description)"
  - celExpr: "!has(volume.status.resource.metadata)"
  - celExpr: "!has(volume.status.resource.attachments)"
  - celExpr: "!has(volume.status.resource.imageID)"
