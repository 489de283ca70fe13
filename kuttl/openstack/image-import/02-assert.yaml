apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-import}
status:
  conditions:
    - {type: Downloading, status: "False", message: Data saved}
    - {type: Available, status: "True"}
    - {type: Progressing, reason: Success}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: by-filter}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-image-import}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: imported, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Image, name: by-filter}
  - {ref: original, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Image, name: kuttl-image-import}
assertAll:
  - celExpr: imported.status.id == original.status.id
