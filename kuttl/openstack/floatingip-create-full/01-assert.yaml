apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {description: Every field, floatingIP: 10.202.3.200, fixedIP: 10.202.4.7, status: ACTIVE}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: floatingIP, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: FloatingIP, name: kuttl-floatingip-full}
  - {ref: router, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Router, name: kuttl-floatingip-full}
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-floatingip-full}
  - {ref: external, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: kuttl-floatingip-full-external}
assertAll:
  - celExpr: >-
      floatingIP.status.resource.tags.size() == 2 && 'one' in floatingIP.status.resource.tags && 'two' in
      floatingIP.status.resource.tags
  - celExpr: floatingIP.status.resource.floatingNetworkID == external.status.id
  - celExpr: floatingIP.status.resource.portID == port.status.id
  - celExpr: floatingIP.status.resource.routerID == router.status.id
