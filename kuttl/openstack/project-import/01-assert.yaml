apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: kuttl-project-import}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: by-filter}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-project-import}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: imported, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: by-filter}
  - {ref: original, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: kuttl-project-import}
assertAll:
  - celExpr: imported.status.id == original.status.id
