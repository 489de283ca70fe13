apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-securitygroup-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource:
    name: kuttl-securitygroup-update
    rules:
      - {description: SSH, direction: ingress, ethertype: IPv4, protocol: tcp, portRange: {min: 22, max: 22}}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - ref: securityGroup
    apiVersion: openstack.k-orc.cloud/v1alpha1
    kind: SecurityGroup
    name: kuttl-securitygroup-update
assertAll:
  - celExpr: "!has(securityGroup.status.resource.description)"
  - celExpr: "!has(securityGroup.status.resource.tags)"
