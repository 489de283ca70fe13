apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: estate, comment: by hand, memoryMiB: 2048}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {sizeGiB: 2}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {active: true}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: nic1}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Tag
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: estate}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: TagAssignment
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: AffinityGroup
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {vmsRule: {positive: false, enforcing: true}}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: AffinityGroupMember
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Template
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: estate}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: found}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: up}
