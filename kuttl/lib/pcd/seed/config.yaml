apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfig
metadata: {name: config}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource:
    blueprintRef: region
    mgmtInterface: eno1
    vmConsoleInterface: eno1
    hostLivenessInterface: eno1
    imagelibInterface: eno1
    tunnelingInterface: eno2
    networkLabels: {physnet1: eno2}
