# The name goes back, and sharing cannot.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      ../../lib/refuses addressscope/kuttl-addressscope-update "can't be unshared" '{"resource": {"shared": false}}'
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: kuttl-addressscope-update}
spec:
  resource: {name: null}
