apiVersion: kuttl.dev/v1beta1
kind: TestAssert
commands:
  - script: |-
      kubectl -n "$NAMESPACE" describe server/kuttl-group-unknown-name |
        grep 'Warning *DependencyNotReady .*Waiting for OpenStack resource to be created externally'
