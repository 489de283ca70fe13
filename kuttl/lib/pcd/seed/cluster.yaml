apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata: {name: compute}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {}
