apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: {{ .Namespace }}-named, description: Every field, enabled: false, appliedPasswordRef: password}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: it, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: User, name: {{ .Namespace }}}
  - {ref: domain, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Domain, name: {{ .Namespace }}}
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: {{ .Namespace }}}
assertAll:
  - celExpr: it.status.resource.domainID == domain.status.id
  - celExpr: it.status.resource.defaultProjectID == project.status.id
