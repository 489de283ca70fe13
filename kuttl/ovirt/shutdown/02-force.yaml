apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      ../../lib/ovirt/expect \
        'vm("stop-ignores-shutdown") | .status == "up" and .history == ["start", "shutdown"]'
  - script: |
      kubectl -n "$NAMESPACE" patch vmstart ignores --type=merge \
        -p '{"spec": {"resource": {"shutdown": {"force": true}}}}'
  - script: kubectl -n "$NAMESPACE" wait vmstart ignores --for=delete --timeout=5m
  - script: |
      ../../lib/ovirt/expect \
        'vm("stop-ignores-shutdown") | .status == "down" and .history == ["start", "shutdown", "power-off"]'
