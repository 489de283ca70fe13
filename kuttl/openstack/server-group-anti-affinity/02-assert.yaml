apiVersion: kuttl.dev/v1beta1
kind: TestAssert
commands:
  - script: kubectl -n "$NAMESPACE" describe server/kuttl-spread-4 | grep 'Warning .*No valid host was found'
