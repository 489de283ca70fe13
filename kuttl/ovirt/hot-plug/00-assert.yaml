apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: plug}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up}
