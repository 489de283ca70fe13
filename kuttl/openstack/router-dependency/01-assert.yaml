apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-router-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: router, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Router, name: kuttl-router-dependency}
  - {ref: public, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: public}
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: alt-demo}
assertAll:
  - celExpr: router.status.resource.projectID == project.status.id
  - celExpr: router.status.resource.externalGateways[0].networkID == public.status.id
