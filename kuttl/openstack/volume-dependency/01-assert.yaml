apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-volume-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: volume, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: kuttl-volume-dependency}
  - {ref: image, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Image, name: blank}
assertAll:
  - celExpr: volume.status.resource.imageID == image.status.id
  - celExpr: volume.status.resource.volumeType == volume.spec.resource.volumeTypeRef
