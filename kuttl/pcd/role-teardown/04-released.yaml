apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/pcd/sim PATCH settings '{"releaseTime": 0}'
  - script: ../../lib/pcd/drain
