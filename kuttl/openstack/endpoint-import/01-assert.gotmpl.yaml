apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: by-filter}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {interface: public, url: "https://kuttl.example.test/v1"}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: imported, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Endpoint, name: by-filter}
  - {ref: original, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Endpoint, name: {{ .Namespace }}}
assertAll:
  - celExpr: imported.status.id == original.status.id
