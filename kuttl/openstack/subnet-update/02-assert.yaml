apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource:
    name: kuttl-subnet-update
    enableDHCP: true
    gatewayIP: 10.203.1.254
    allocationPools: [{start: 10.203.1.1, end: 10.203.1.99}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: subnet, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Subnet, name: kuttl-subnet-update}
assertAll:
  - celExpr: "!has(subnet.status.resource.description)"
  - celExpr: "!has(subnet.status.resource.tags)"
  - celExpr: "!has(subnet.status.resource.dnsNameservers)"
  - celExpr: "!has(subnet.status.resource.hostRoutes)"
