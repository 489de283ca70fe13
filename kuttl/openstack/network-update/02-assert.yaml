apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-network-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource:
    name: kuttl-network-update
    adminStateUp: true
    shared: false
    mtu: 1300
    portSecurityEnabled: false
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: network, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: kuttl-network-update}
assertAll:
  - celExpr: "!has(network.status.resource.description)"
  - celExpr: "!has(network.status.resource.tags)"
