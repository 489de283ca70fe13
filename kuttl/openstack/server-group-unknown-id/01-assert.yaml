apiVersion: kuttl.dev/v1beta1
kind: TestAssert
commands:
  - script: |-
      kubectl -n "$NAMESPACE" describe server/kuttl-group-unknown-id |
        grep 'Warning *DependencyNotReady .*referenced resource does not exist in OpenStack'
