apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: held}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: huge}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up}
