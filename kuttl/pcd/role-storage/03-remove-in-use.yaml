# Someone else's volume holds the role.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/as-stranger GET resmgr/v1/hosts/HOST/roles/pf9-cindervolume-config | jq -e '.backends | keys == ["filer-a", "filer-b"]'
  - script: ../../lib/pcd/calls exactly 2 '^PUT .*/roles/.* 200'
  - script: |-
      ../../lib/pcd/as-stranger POST volume/v3/volumes '{"volume": {"name": "theirs", "size": 1}}'
  - script: kubectl -n "$NAMESPACE" delete --wait=false hostclusterrole/storage
