apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: kuttl-project-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: kuttl-project-dependency}
  - {ref: domain, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Domain, name: kuttl-project-dependency}
assertAll:
  - celExpr: project.status.resource.domainID == domain.status.id
