apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: kuttl-project-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {name: kuttl-project-update, enabled: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: kuttl-project-update}
assertAll:
  - celExpr: "!has(project.status.resource.description)"
  - celExpr: "!has(project.status.resource.tags)"
