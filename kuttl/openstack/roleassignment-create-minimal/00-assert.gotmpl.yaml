apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RoleAssignment
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: it, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: RoleAssignment, name: {{ .Namespace }}}
  - {ref: role, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Role, name: {{ .Namespace }}}
  - {ref: user, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: User, name: {{ .Namespace }}}
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: {{ .Namespace }}}
assertAll:
  - celExpr: it.status.resource.roleID == role.status.id
  - celExpr: it.status.resource.userID == user.status.id
  - celExpr: it.status.resource.projectID == project.status.id
  - celExpr: "!has(it.status.resource.groupID)"
  - celExpr: "!has(it.status.resource.domainID)"
  - celExpr: "!has(it.status.id)"
