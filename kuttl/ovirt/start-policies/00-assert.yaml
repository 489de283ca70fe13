apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: once}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: always}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up}
