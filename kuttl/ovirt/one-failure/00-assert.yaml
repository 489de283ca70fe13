apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: healthy}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: good}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: mixed-huge}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: mixed-raw}
status:
  conditions: [{type: Available, status: "False"}, {type: Progressing, status: "False", reason: InvalidConfiguration}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: ambiguous, apiVersion: ovirt.keelson.dev/v1alpha1, kind: Nic, name: ambiguous}
  - {ref: held, apiVersion: ovirt.keelson.dev/v1alpha1, kind: VmStart, name: held}
  - {ref: lost, apiVersion: ovirt.keelson.dev/v1alpha1, kind: Vm, name: mixed-lost}
  - {ref: bad, apiVersion: ovirt.keelson.dev/v1alpha1, kind: Vm, name: mixed-bad}
  - {ref: huge, apiVersion: ovirt.keelson.dev/v1alpha1, kind: VmStart, name: huge}
  - {ref: full, apiVersion: ovirt.keelson.dev/v1alpha1, kind: Disk, name: mixed-full}
  - {ref: raw, apiVersion: ovirt.keelson.dev/v1alpha1, kind: Disk, name: mixed-raw}
assertAll:
  - celExpr: ambiguous.status.conditions[1].message.contains('2 vNIC profiles are named "twin"')
  - celExpr: held.status.conditions[1].message.contains('Waiting for Nic/ambiguous')
  - celExpr: lost.status.conditions[1].message.contains('no cluster is named "default"')
  - celExpr: bad.status.conditions[1].message.contains('special characters')
  - celExpr: huge.status.conditions[1].message.contains('no host that satisfies current scheduling constraints')
  - celExpr: full.status.conditions[1].message.contains('Low disk space on Storage Domain data-full')
  - celExpr: raw.status.conditions[1].message.contains('incompatible with the storage domain type')
