apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: estate}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {comment: adopted}
