apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/calls exactly 2 '^PUT .*/roles/.* 200'
  - script: ../../lib/pcd/drain
