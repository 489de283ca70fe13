apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-network-minimal}
status:
  conditions:
    - {type: Available, status: "True", reason: Success, message: OpenStack resource is available}
    - {type: Progressing, status: "False", reason: Success, message: OpenStack resource is up to date}
  resource:
    name: kuttl-network-minimal
    status: ACTIVE
    adminStateUp: true
    external: false
    shared: false
    mtu: 1442
    portSecurityEnabled: true
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: network, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: kuttl-network-minimal}
assertAll:
  - celExpr: network.status.resource.projectID != ''
  - celExpr: timestamp(network.status.resource.createdAt) <= timestamp(network.status.resource.updatedAt)
  - celExpr: "!has(network.status.resource.description)"
  - celExpr: "!has(network.status.resource.tags)"
  - celExpr: "!has(network.status.resource.subnets)"
  - celExpr: "!has(network.status.resource.provider)"
