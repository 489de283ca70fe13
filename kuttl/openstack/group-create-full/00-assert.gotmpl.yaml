apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Group
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: {{ .Namespace }}-named, description: Every field}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: it, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Group, name: {{ .Namespace }}}
  - {ref: domain, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Domain, name: {{ .Namespace }}}
assertAll:
  - celExpr: it.status.resource.domainID == domain.status.id
