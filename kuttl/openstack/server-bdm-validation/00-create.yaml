# The API server refuses what Nova would, and names the field.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ./refusals
