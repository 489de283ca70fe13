# Imports write nothing, coming or going.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: kubectl -n "$NAMESPACE" delete pcd --field-selector metadata.name=found
  - script: ../../lib/pcd/calls exactly 0 '^(POST|PUT|PATCH|DELETE) '
  - script: ../../lib/pcd/drain
