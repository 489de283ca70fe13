apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-securitygroup-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-securitygroup-full-named, description: Every field, stateful: false}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - ref: securityGroup
    apiVersion: openstack.k-orc.cloud/v1alpha1
    kind: SecurityGroup
    name: kuttl-securitygroup-full
assertAll:
  - celExpr: >-
      securityGroup.status.resource.tags.size() == 2 && 'one' in securityGroup.status.resource.tags &&
      'two' in securityGroup.status.resource.tags
  - celExpr: securityGroup.status.resource.rules.size() == 2
  - celExpr: >-
      securityGroup.status.resource.rules.exists(r, r.description == 'Web' && r.direction == 'ingress' &&
      r.protocol == 'tcp' && r.remoteIPPrefix == '192.0.2.0/24' && r.portRange == {'min': 80, 'max': 443})
  - celExpr: >-
      securityGroup.status.resource.rules.exists(r, r.direction == 'egress' && r.ethertype == 'IPv6' &&
      r.protocol == '' && !has(r.portRange))
