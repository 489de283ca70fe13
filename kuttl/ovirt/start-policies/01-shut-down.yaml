apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      for id in $(../../lib/id vm/policy-once vm/policy-always); do
        ../../lib/ovirt/api POST "vms/$id/shutdown" '<action/>'
      done
  - script: |
      ../../lib/ovirt/expect \
        'vm("policy-always") | .status == "up" and .history == ["start", "shutdown", "start"]'
