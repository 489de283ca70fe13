apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata: {name: kuttl-flavor-import}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata: {name: by-filter}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-flavor-import}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: imported, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Flavor, name: by-filter}
  - {ref: original, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Flavor, name: kuttl-flavor-import}
assertAll:
  - celExpr: imported.status.id == original.status.id
