apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/pcd/sim PATCH settings '{"convergeTime": 0, "failingRoles": ["pf9-designate"]}'
