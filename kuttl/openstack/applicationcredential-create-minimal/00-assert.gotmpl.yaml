apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ApplicationCredential
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: {{ .Namespace }}, unrestricted: false}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: it, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: ApplicationCredential, name: {{ .Namespace }}}
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: {{ .Namespace }}}
assertAll:
  - celExpr: it.status.resource.projectID == project.status.id
  - celExpr: it.status.resource.roles.exists(role, role.name == 'member' && !has(role.domainID))
  - celExpr: "!has(it.status.resource.description)"
  - celExpr: "!has(it.status.resource.expiresAt)"
  - celExpr: "!has(it.status.resource.accessRules)"
