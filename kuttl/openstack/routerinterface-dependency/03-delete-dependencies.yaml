# What is in use stays, and says why.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      kubectl -n "$NAMESPACE" delete --wait=false \
        router/kuttl-routerinterface-dependency subnet/kuttl-routerinterface-dependency
