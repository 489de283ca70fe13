apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: teardown}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: TagAssignment
metadata: {name: teardown}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
