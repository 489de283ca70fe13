apiVersion: ovirt.keelson.dev/v1alpha1
kind: Template
metadata: {name: golden}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: ok, version: 1}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: golden-clone}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {memoryMiB: 3072}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: golden-clone}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: golden-ubuntu}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
