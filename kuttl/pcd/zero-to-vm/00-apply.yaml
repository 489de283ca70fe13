# One apply, to a region with every passing quirk on.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/region
  - script: ../../lib/apply-example ../pcd/zero-to-vm.yaml --validate=strict
