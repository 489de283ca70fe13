apiVersion: pcd.keelson.dev/v1alpha1
kind: Host
metadata: {name: kvm1}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  import: {filter: {hostname: kvm1.example.test}}
