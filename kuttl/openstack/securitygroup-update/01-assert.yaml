apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-securitygroup-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 2}]
  resource: {name: kuttl-securitygroup-update-renamed, description: Changed, tags: [changed]}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - ref: securityGroup
    apiVersion: openstack.k-orc.cloud/v1alpha1
    kind: SecurityGroup
    name: kuttl-securitygroup-update
assertAll:
  - celExpr: securityGroup.status.resource.rules.size() == 2
  - celExpr: >-
      securityGroup.status.resource.rules.exists(r, r.protocol == 'tcp' && r.portRange == {'min': 22,
      'max': 22})
  - celExpr: >-
      securityGroup.status.resource.rules.exists(r, r.protocol == 'udp' && r.portRange == {'min': 53,
      'max': 54})
