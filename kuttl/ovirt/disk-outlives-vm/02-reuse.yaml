apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: outlived-heir}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: appliance}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: heir}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: outlived-heir, diskRef: outlives}
