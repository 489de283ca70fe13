apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/calls exactly 1 '^PUT .*/os-services/enable 200'
  - script: ../../lib/pcd/drain volumes
