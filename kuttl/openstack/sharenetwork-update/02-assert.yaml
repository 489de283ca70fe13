apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ShareNetwork
metadata: {name: kuttl-sharenetwork-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {name: kuttl-sharenetwork-update}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: share, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: ShareNetwork, name: kuttl-sharenetwork-update}
assertAll:
  - celExpr: "!has(share.status.resource.description)"
  - celExpr: has(share.status.resource.updatedAt)
