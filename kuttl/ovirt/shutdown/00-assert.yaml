apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: obeys}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: ignores}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
