apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/credentials
  - script: kubectl -n "$NAMESPACE" apply -f ../../../examples/ovirt/single-vm.yaml
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: ip-no-agent}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: appliance}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: waits}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: ip-no-agent, waitForIP: true}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: ip-no-agent-needed}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {cluster: Default, template: appliance}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: does-not-wait}
spec:
  cloudCredentialsRef: {secretName: ovirt-credentials}
  resource: {vmRef: ip-no-agent-needed}
