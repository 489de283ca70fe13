apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/calls exactly 0 '^(POST|PUT|PATCH|DELETE) '
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: ClusterBlueprint
metadata: {name: region}
spec:
  resource: {storageBackends: {san: {san-a: {config: {use_chap_auth: true}}}}}
