apiVersion: openstack.k-orc.cloud/v1alpha1
kind: KeyPair
metadata: {name: kuttl-keypair-import}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: KeyPair
metadata: {name: by-filter}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-keypair-import}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: imported, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: KeyPair, name: by-filter}
  - {ref: original, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: KeyPair, name: kuttl-keypair-import}
assertAll:
  - celExpr: imported.status.id == original.status.id
