apiVersion: kuttl.dev/v1beta1
kind: TestAssert
commands:
  - script: |-
      kubectl -n "$NAMESPACE" describe server/kuttl-group-shared-name |
        grep 'Warning *DependencyNotReady .*found more than one matching OpenStack resource during import'
