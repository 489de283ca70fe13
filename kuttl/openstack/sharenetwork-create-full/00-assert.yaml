apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ShareNetwork
metadata: {name: kuttl-sharenetwork-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-sharenetwork-full-named, description: Every field}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: share, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: ShareNetwork, name: kuttl-sharenetwork-full}
  - {ref: network, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: private}
  - {ref: subnet, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Subnet, name: private}
assertAll:
  - celExpr: share.status.resource.neutronNetID == network.status.id
  - celExpr: share.status.resource.neutronSubnetID == subnet.status.id
