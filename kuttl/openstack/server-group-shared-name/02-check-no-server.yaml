apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/cloud compute 'servers?name=kuttl-group-shared-name' | jq -e '.servers == []'
