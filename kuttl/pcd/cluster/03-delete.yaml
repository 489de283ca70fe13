apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/calls exactly 1 '^PUT /resmgr/v2/clusters/'
  - script: ../../lib/pcd/drain
