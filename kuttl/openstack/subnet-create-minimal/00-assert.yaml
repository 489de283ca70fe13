apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-subnet-minimal
    ipVersion: 4
    cidr: 10.201.1.0/24
    gatewayIP: 10.201.1.1
    enableDHCP: true
    dnsPublishFixedIP: false
    allocationPools: [{start: 10.201.1.2, end: 10.201.1.254}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: subnet, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Subnet, name: kuttl-subnet-minimal}
  - {ref: network, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: kuttl-subnet-minimal}
assertAll:
  - celExpr: subnet.status.resource.networkID == network.status.id
  - celExpr: "!has(subnet.status.resource.description)"
  - celExpr: "!has(subnet.status.resource.tags)"
  - celExpr: "!has(subnet.status.resource.hostRoutes)"
  - celExpr: "!has(subnet.status.resource.dnsNameservers)"
  - celExpr: "!has(subnet.status.resource.ipv6RAMode)"
