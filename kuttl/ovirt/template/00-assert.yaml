apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: golden}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {format: raw, sizeBytes: 1048576}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: golden}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {bootable: true}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: golden}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
