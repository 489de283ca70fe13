# One delete empties the region, down to the volume that the image leaves behind.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: kubectl -n "$NAMESPACE" delete -f ../../../examples/pcd/zero-to-vm.yaml
  - script: ../../lib/pcd/is-empty
