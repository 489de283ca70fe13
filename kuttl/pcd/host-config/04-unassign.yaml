apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/calls exactly 0 '^DELETE '
  - script: ../../lib/pcd/as-stranger DELETE "resmgr/v2/hosts/HOST/hostconfig/$(../../lib/id hostconfig/config)"
  - script: ../../lib/pcd/drain
  - script: ../../lib/pcd/calls exactly 0 ' /resmgr/'
  - script: ../../lib/pcd/calls await 1 ' /resmgr-direct/v1/hosts'
