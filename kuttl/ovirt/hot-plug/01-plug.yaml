apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: plug}
spec:
  resource: {memoryMiB: 2048, cpu: {sockets: 2}, comment: "<plugged> & well"}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: plug}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {storageDomain: data, sizeGiB: 1}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: plug}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: plug, diskRef: plug}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: plug}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: plug, name: nic2, vnicProfile: backend}
