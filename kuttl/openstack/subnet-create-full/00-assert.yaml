apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-subnet-full-named
    description: Every field
    ipVersion: 4
    cidr: 10.202.1.0/24
    enableDHCP: false
    dnsPublishFixedIP: true
    dnsNameservers: [192.0.2.2, 192.0.2.1]
    allocationPools: [{start: 10.202.1.10, end: 10.202.1.20}]
    hostRoutes: [{destination: 198.51.100.0/24, nextHop: 10.202.1.2}]
    gatewayIP: 10.202.1.254
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-full-v6}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {cidr: "fd00:202::/64", ipv6AddressMode: slaac, ipv6RAMode: slaac}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RouterInterface
metadata:
  name: kuttl-subnet-full-subnet
  ownerReferences: [{kind: Subnet, name: kuttl-subnet-full, blockOwnerDeletion: true}]
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: subnet, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Subnet, name: kuttl-subnet-full}
  - {ref: network, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: kuttl-subnet-full}
assertAll:
  - celExpr: >-
      subnet.status.resource.tags.size() == 2 && 'one' in subnet.status.resource.tags && 'two' in
      subnet.status.resource.tags
  - celExpr: subnet.status.resource.networkID == network.status.id
