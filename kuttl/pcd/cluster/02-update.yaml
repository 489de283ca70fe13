# An edit opens a new window. resmgr's own default is no difference to repair.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/state '[.clusters[].name] == ["full"]'
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata: {name: hasty}
spec:
  resource: {createRetryPeriod: 5m}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata: {name: full}
spec:
  resource: {vmHighAvailability: {enabled: false}}
