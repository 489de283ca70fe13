apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ShareNetwork
metadata: {name: kuttl-sharenetwork-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-sharenetwork-minimal, cidr: ""}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: share, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: ShareNetwork, name: kuttl-sharenetwork-minimal}
assertAll:
  - celExpr: has(share.status.resource.projectID)
  - celExpr: has(share.status.resource.createdAt)
  - celExpr: "!has(share.status.resource.description)"
  - celExpr: "!has(share.status.resource.neutronNetID)"
  - celExpr: "!has(share.status.resource.neutronSubnetID)"
  - celExpr: "!has(share.status.resource.networkType)"
  - celExpr: "!has(share.status.resource.segmentationID)"
  - celExpr: "!has(share.status.resource.ipVersion)"
  - celExpr: "!has(share.status.resource.updatedAt)"
