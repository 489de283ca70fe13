apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: storage}
spec:
  resource: {backends: [filer-a, filer-b]}
