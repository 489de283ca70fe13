apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-volume-import}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: by-filter}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-volume-import}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: imported, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: by-filter}
  - {ref: original, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: kuttl-volume-import}
assertAll:
  - celExpr: imported.status.id == original.status.id
