apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: plug}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True"}]
  resource: {cpu: {cores: 1}, pendingChanges: [cpu.cores]}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: plug}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {sizeGiB: 5}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: plug}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {linked: false}
