# Without waitUntilConverged, a role is Available once resmgr has accepted it.
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: dns}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: dns, waitUntilConverged: false}
