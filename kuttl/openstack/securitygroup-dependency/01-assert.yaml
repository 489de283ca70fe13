apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-securitygroup-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - ref: securityGroup
    apiVersion: openstack.k-orc.cloud/v1alpha1
    kind: SecurityGroup
    name: kuttl-securitygroup-dependency
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: alt-demo}
assertAll:
  - celExpr: securityGroup.status.resource.projectID == project.status.id
