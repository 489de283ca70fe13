apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/calls exactly 0 '^PUT .*/roles/'
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: storage}
spec:
  resource: {backends: [filer-a]}
