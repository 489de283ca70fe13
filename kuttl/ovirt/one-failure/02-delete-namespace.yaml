# The objects that never got a resource go too.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/drain mixed
