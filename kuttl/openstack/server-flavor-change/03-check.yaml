# Each resize was asked for once.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      ../../lib/cloud compute "servers/$(../../lib/id server/kuttl-server-resize)" |
        jq -e '.server.flavor.original_name == "m1.micro"'
  - script: |
      ../../lib/cloud compute "servers/$(../../lib/id server/kuttl-server-resize)/os-instance-actions" |
        jq -e '[.instanceActions[].action] == ["confirmResize", "resize", "resize", "create"]'
