apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfigAssignment
metadata: {name: assignment}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: no_address, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostConfigAssignment, name: no-address}
assertAll:
  - celExpr: no_address.status.conditions[1].message.contains('HostIntfIpNotFound')
