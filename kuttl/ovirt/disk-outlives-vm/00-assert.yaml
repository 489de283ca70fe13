apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: outlives}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
