apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/credentials
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: outlived}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: appliance}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: outlives}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {storageDomain: data, sizeGiB: 1}
---
# Deleting this object leaves the disk attached, where the engine would destroy it with the VM.
apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: outlives}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  managedOptions: {onDelete: detach}
  resource: {vmRef: outlived, diskRef: outlives}
