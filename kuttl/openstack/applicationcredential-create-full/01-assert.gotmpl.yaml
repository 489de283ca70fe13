apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ApplicationCredential
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: {{ .Namespace }}-named
    description: Every field
    unrestricted: true
    expiresAt: "2099-01-01T00:00:00Z"
    roles: [{name: reader}]
    accessRules: [{service: compute, method: GET, path: /v2.1/servers}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: it, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: ApplicationCredential, name: {{ .Namespace }}}
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: {{ .Namespace }}}
  - {ref: role, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Role, name: reader}
assertAll:
  - celExpr: it.status.resource.projectID == project.status.id
  - celExpr: it.status.resource.roles[0].id == role.status.id
  - celExpr: it.status.resource.accessRules[0].id != ''
