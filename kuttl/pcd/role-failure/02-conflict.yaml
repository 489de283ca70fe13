# The host is converging, so a second role has to wait.
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: dns}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: dns, failureGracePeriod: 1s}
