apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfigAssignment
metadata: {name: assignment}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, hostConfigRef: config}
