apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: kuttl-project-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-project-minimal, domainID: default, enabled: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: kuttl-project-minimal}
assertAll:
  - celExpr: "!has(project.status.resource.description)"
  - celExpr: "!has(project.status.resource.tags)"
