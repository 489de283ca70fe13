apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/state '.servers[0].status == "ACTIVE" and .servers[0].id == (.volumes[] | select(.name == "demo")).attachments[0].server_id'
  - script: ../../lib/pcd/state 'any(.volumes[]; .name | startswith("image-"))'
  - script: ../../lib/pcd/calls exactly 3 '^PUT .*/roles/.* 200'
  - script: ../../lib/pcd/calls exactly 0 '^(POST|PUT) /image/'
  - script: ../../lib/pcd/calls await 1 '^POST /resmgr/v2/clusters 500'
