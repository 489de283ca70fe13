apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {name: {{ .Namespace }}, enabled: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: it, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: User, name: {{ .Namespace }}}
assertAll:
  - celExpr: "!has(it.status.resource.description)"
