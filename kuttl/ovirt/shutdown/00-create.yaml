apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/credentials
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: stop-obeys}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: appliance}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: stop-ignores-shutdown}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: appliance}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: obeys}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: stop-obeys, shutdown: {force: true}}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: ignores}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: stop-ignores-shutdown, shutdown: {timeoutSeconds: 3}}
