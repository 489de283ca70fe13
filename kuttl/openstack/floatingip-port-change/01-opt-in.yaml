# The address stays where it is until the new port exists.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      ../../lib/refuses floatingip/kuttl-floatingip-move "portRef is immutable" '{"resource": {"portRef": "other"}}'
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-move}
spec:
  resource: {allowPortChange: true, portRef: kuttl-floatingip-move-b}
