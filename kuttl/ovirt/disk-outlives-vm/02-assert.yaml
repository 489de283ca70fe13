apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: heir}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {active: true}
