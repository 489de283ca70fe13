apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      set -e
      ./take '.spec |= {cloudCredentialsRef, managementPolicy: "unmanaged", import: {id: $id}}'
      kubectl -n "$NAMESPACE" delete -f estate.yaml
