apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-import}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: kuttl-subnet-import
    ipVersion: 4
    cidr: 10.201.4.0/24
    description: kuttl-subnet-import
    tags: [kuttl-subnet-import]
