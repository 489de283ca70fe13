# Deleting it in Neutron would take the other group's rule with it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: kubectl -n "$NAMESPACE" delete --wait=false securitygroup/kuttl-remote-web
