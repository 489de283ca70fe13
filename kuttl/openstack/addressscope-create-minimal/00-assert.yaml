apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: kuttl-addressscope-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-addressscope-minimal, ipVersion: 4, shared: false}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: scope, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: AddressScope, name: kuttl-addressscope-minimal}
assertAll:
  - celExpr: scope.status.resource.projectID != ''
