# The host's own paths give 404 while the list still shows the role. That is not yet removal.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/pcd/sim PATCH settings '{"deauthTime": 0}'
  - script: ../../lib/pcd/sim DELETE calls
  - script: ../../lib/pcd/calls await 4 '^GET /resmgr/v2/hosts 200'
  - script: kubectl -n "$NAMESPACE" get hostclusterrole/hypervisor hostcluster/compute hostconfigassignment/assignment hostconfig/config
  - script: ../../lib/pcd/calls exactly 0 '^DELETE '
