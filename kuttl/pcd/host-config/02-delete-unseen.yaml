# Someone else assigns it. While the hosts cannot be listed, nothing shows that deleting it is safe.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/as-stranger PUT "resmgr/v2/hosts/HOST/hostconfig/$(../../lib/id hostconfig/config)" '{}'
  - script: |-
      ../../lib/pcd/sim POST faults '{"path": "/v2/hosts/?$", "action": {"refuse": {"status": 502, "body": "<h1>Bad Gateway</h1>"}}}'
  - script: kubectl -n "$NAMESPACE" delete --wait=false hostconfig/config
