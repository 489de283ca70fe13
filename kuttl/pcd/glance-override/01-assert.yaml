apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: lost}
status:
  resource: {status: active}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: jumbo}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {mtu: 8942}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: vm, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: vm}
assertAll:
  - celExpr: vm.status.resource.fault.message.contains('Image not found in any configured backend')
