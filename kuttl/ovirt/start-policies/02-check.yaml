apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/ovirt/expect 'vm("policy-once") | .status == "down" and .history == ["start", "shutdown"]'
