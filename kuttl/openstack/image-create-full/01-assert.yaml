apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-full}
status:
  conditions:
    - {type: Downloading, status: "False", message: Data saved}
    - {type: Available, status: "True"}
    - {type: Progressing, reason: Success}
  downloadAttempts: 1
  resource:
    name: kuttl-image-full-named
    visibility: private
    tags: [one, two]
    sizeB: 1048576
    hash: {algorithm: sha512}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-full-gzip}
status:
  conditions:
    - {type: Downloading, status: "False", message: Data saved}
    - {type: Available, status: "True"}
    - {type: Progressing, reason: Success}
  resource: {sizeB: 1048576}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: image, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Image, name: kuttl-image-full}
  - {ref: unpacked, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Image, name: kuttl-image-full-gzip}
assertAll:
  - celExpr: unpacked.status.resource.hash == image.status.resource.hash
