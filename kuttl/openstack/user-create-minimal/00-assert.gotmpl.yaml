apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: {{ .Namespace }}, domainID: default, enabled: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: it, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: User, name: {{ .Namespace }}}
assertAll:
  - celExpr: "!has(it.status.resource.description)"
  - celExpr: "!has(it.status.resource.defaultProjectID)"
  - celExpr: "!has(it.status.resource.passwordExpiresAt)"
  - celExpr: "!has(it.status.resource.appliedPasswordRef)"
