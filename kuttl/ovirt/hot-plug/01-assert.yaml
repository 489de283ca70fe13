apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: plug}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {memoryMiB: 2048, cpu: {sockets: 2}, comment: "<plugged> & well"}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: plug}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {active: true, interface: virtio_scsi}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: plug}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: nic2, plugged: true, linked: true}
