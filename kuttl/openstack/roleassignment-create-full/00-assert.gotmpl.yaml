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
  - {ref: group, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Group, name: {{ .Namespace }}}
  - {ref: domain, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Domain, name: {{ .Namespace }}}
assertAll:
  - celExpr: it.status.resource.roleID == role.status.id
  - celExpr: it.status.resource.groupID == group.status.id
  - celExpr: it.status.resource.domainID == domain.status.id
  - celExpr: "!has(it.status.resource.userID)"
  - celExpr: "!has(it.status.resource.projectID)"
