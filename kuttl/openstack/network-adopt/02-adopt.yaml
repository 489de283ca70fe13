apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: kubectl -n "$NAMESPACE" annotate network/second keelson.dev/adopt="$(../../lib/id network/witness)"
