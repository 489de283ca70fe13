apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Role
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: {{ .Namespace }}, domainID: ""}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: it, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Role, name: {{ .Namespace }}}
assertAll:
  - celExpr: "!has(it.status.resource.description)"
