apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/credentials
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: golden}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource:
    storageDomain: data
    url: {{ env "KEELSON_IMAGE_URL" }}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: golden}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, memoryMiB: 3072}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: DiskAttachment
metadata: {name: golden}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: golden, diskRef: golden, bootable: true}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: golden}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: golden, name: nic1, vnicProfile: ovirtmgmt}
