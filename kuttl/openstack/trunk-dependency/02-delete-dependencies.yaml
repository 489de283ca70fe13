# What is in use stays, and says why.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: kubectl -n "$NAMESPACE" delete --wait=false port/kuttl-trunk-dependency port/kuttl-trunk-dependency-sub project/alt-demo
