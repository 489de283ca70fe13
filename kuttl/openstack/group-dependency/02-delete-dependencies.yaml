# What is in use stays, and says why.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: kubectl -n "$NAMESPACE" delete --wait=false "domain.openstack.k-orc.cloud/$NAMESPACE"
