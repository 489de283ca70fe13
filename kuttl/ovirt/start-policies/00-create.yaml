apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/credentials
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: policy-once}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: appliance}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: policy-always}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: appliance}
---
# Once is the default.
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: once}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resyncPeriod: 1s
  resource: {vmRef: policy-once}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: always}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resyncPeriod: 1s
  resource: {vmRef: policy-always, policy: Always}
