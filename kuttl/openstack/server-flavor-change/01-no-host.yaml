# Nova accepts this resize, finds no host, and leaves the server running as it was.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      ../../lib/refuses server/kuttl-server-resize "flavorRef is immutable" '{"resource": {"flavorRef": "micro"}}'
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-resize}
spec:
  resource: {allowFlavorChange: true, flavorRef: kuttl-server-resize-huge}
