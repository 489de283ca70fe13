apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: demo}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: demo, memoryMiB: 2048, cpu: {sockets: 2, cores: 1}}
---
# The guest also reports loopback, dummy and link-local addresses, and reports them first.
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: demo}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up, addresses: [192.0.2.30]}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: waits}
status:
  conditions: [{type: Available, status: "False"}, {type: Progressing}]
  resource: {status: up}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: does-not-wait}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: waits, apiVersion: ovirt.keelson.dev/v1alpha1, kind: VmStart, name: waits}
assertAll:
  - celExpr: waits.status.conditions[1].message.contains('Waiting for the guest agent to report an IP address')
