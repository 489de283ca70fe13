# The role is gone, and unassigning still gives 403.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/pcd/sim PATCH settings '{"absenceTime": 0}'
