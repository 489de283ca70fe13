apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: kubectl -n "$NAMESPACE" delete vmstart ignores --wait=false
  - script: kubectl -n "$NAMESPACE" delete vmstart obeys
  - script: ../../lib/ovirt/expect 'vm("stop-obeys") | .status == "down" and .history == ["start", "shutdown"]'
