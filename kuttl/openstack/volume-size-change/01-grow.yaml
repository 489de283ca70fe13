apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      ../../lib/refuses volume/kuttl-volume-grow "size is immutable" '{"resource": {"size": 2}}'
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-volume-grow}
spec:
  resource: {allowSizeChange: true, size: 2}
