apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/apply-example zero-to-vm.yaml
apply: [../credentials.yaml]
