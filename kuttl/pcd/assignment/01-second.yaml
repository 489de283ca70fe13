# A host has one config at most.
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfigAssignment
metadata: {name: second}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, hostConfigRef: bonded}
