apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: kuttl-project-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-project-full-named, description: Every field, enabled: false, tags: [one, two]}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: kuttl-project-full}
  - {ref: domain, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Domain, name: kuttl-project-full}
assertAll:
  - celExpr: project.status.resource.domainID == domain.status.id
