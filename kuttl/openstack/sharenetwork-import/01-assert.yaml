apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ShareNetwork
metadata: {name: kuttl-sharenetwork-import}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ShareNetwork
metadata: {name: by-filter}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-sharenetwork-import}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: imported, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: ShareNetwork, name: by-filter}
  - {ref: original, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: ShareNetwork, name: kuttl-sharenetwork-import}
assertAll:
  - celExpr: imported.status.id == original.status.id
