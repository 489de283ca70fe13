apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-minimal}
status:
  conditions:
    - {type: Downloading, status: "False", message: Data saved}
    - {type: Available, status: "True"}
    - {type: Progressing, reason: Success}
  downloadAttempts: 1
  resource: {name: kuttl-image-minimal, status: active, protected: false, visibility: shared, sizeB: 1048576}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: image, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Image, name: kuttl-image-minimal}
assertAll:
  - celExpr: "!has(image.status.resource.tags)"
