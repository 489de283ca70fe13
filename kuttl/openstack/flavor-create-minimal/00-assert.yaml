apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata: {name: kuttl-flavor-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-flavor-minimal, ram: 64, vcpus: 1, disk: 0, isPublic: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: flavor, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Flavor, name: kuttl-flavor-minimal}
assertAll:
  - celExpr: "!has(flavor.status.resource.description)"
  - celExpr: "!has(flavor.status.resource.swap)"
  - celExpr: "!has(flavor.status.resource.ephemeral)"
  - celExpr: "!has(flavor.status.resource.extraSpecs)"
