apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-import}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: by-filter}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-subnet-import}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: imported, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Subnet, name: by-filter}
  - {ref: original, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Subnet, name: kuttl-subnet-import}
assertAll:
  - celExpr: imported.status.id == original.status.id
