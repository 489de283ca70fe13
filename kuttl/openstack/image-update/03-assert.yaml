apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-update}
status:
  conditions:
    - {type: Downloading, status: "False", message: Data saved}
    - {type: Available, status: "True"}
    - {type: Progressing, reason: Success, observedGeneration: 3}
  resource: {name: kuttl-image-update, protected: false, visibility: private}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: image, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Image, name: kuttl-image-update}
assertAll:
  - celExpr: image.status.downloadAttempts == 1
  - celExpr: "!has(image.status.resource.tags)"
