apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      set -e
      ./take '.spec.managedOptions.onDelete = "detach"'
      kubectl -n "$NAMESPACE" delete -f estate.yaml
