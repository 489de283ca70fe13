apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: DOWN, portID: "", fixedIP: "", routerID: ""}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: floatingIP, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: FloatingIP, name: kuttl-floatingip-minimal}
  - {ref: public, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: public}
assertAll:
  - celExpr: floatingIP.status.resource.floatingNetworkID == public.status.id
  - celExpr: floatingIP.status.resource.floatingIP.startsWith('172.24.4.')
  - celExpr: "!has(floatingIP.status.resource.description)"
  - celExpr: "!has(floatingIP.status.resource.tags)"
