apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: image, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Image, name: kuttl-image-wrong-hash}
assertAll:
  - celExpr: >-
      image.status.conditions.exists(c, c.type == 'Downloading' && c.status == 'False' &&
      c.message.contains('0123456789abcdef0123456789abcdef'))
  - celExpr: image.status.resource.status == 'queued'
