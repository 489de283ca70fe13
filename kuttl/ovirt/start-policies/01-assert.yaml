apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: once}
status:
  conditions: [{type: Available, status: "False"}, {type: Progressing}]
  resource: {status: down}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: always}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: once, apiVersion: ovirt.keelson.dev/v1alpha1, kind: VmStart, name: once}
assertAll:
  - celExpr: once.status.conditions[1].message.contains('policy Once does not start it again')
