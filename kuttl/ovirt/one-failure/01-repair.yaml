apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/expect 'vm("mixed-held").history == []'
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: ambiguous}
spec:
  resource: {vnicProfile: storage}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: mixed-huge}
spec:
  resource: {memoryMiB: 2048}
