apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/credentials
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: plug}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resyncPeriod: 1s
  resource: {cluster: Default, template: appliance, memoryMiB: 1024, cpu: {sockets: 1, cores: 1}}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: plug}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: plug, waitForIP: true}
