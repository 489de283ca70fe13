apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: floatingIP, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: FloatingIP, name: kuttl-floatingip-update}
assertAll:
  - celExpr: "!has(floatingIP.status.resource.description)"
  - celExpr: "!has(floatingIP.status.resource.tags)"
