apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - command: ./delete-and-check
    timeout: 300
