apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata:
  annotations:
    keelson.dev/adopt: ID
  name: demo
spec:
  cloudCredentialsRef:
    cloudName: openstack
    secretName: openstack-clouds
  managedOptions:
    onDelete: detach
  resource:
    allocationPools:
    - end: "10.200.0.254"
      start: "10.200.0.2"
    cidr: 10.200.0.0/24
    gateway:
      ip: "10.200.0.1"
      type: IP
    ipVersion: 4
    networkRef: demo
    routerRef: demo
