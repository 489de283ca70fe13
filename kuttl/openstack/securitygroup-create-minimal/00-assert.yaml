apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-securitygroup-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-securitygroup-minimal, stateful: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - ref: securityGroup
    apiVersion: openstack.k-orc.cloud/v1alpha1
    kind: SecurityGroup
    name: kuttl-securitygroup-minimal
assertAll:
  - celExpr: securityGroup.status.resource.projectID != ''
  - celExpr: "!has(securityGroup.status.resource.rules)"
  - celExpr: "!has(securityGroup.status.resource.description)"
  - celExpr: "!has(securityGroup.status.resource.tags)"
