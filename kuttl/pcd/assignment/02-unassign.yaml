# resmgr answers 204 and does nothing. The objects stay until the list of hosts agrees.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: kubectl -n "$NAMESPACE" delete hostconfigassignments second no-address
  - script: ../../lib/pcd/calls exactly 0 '^DELETE '
  - script: kubectl -n "$NAMESPACE" delete --wait=false hostconfigassignment/assignment hostconfig/config
  - script: ../../lib/pcd/calls await 2 '^DELETE .*/hostconfig/.* 204'
  - script: kubectl -n "$NAMESPACE" get hostconfigassignment/assignment hostconfig/config
  - script: |-
      ../../lib/pcd/sim PATCH settings '{"ignoresUnassign": false}'
  - script: ../../lib/pcd/drain
