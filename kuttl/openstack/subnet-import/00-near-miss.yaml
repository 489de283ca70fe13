# The filter waits: the only candidate has a name that merely starts with the wanted one.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-subnet-import}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-import-not}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: kuttl-subnet-import
    ipVersion: 4
    cidr: 10.201.3.0/24
    description: kuttl-subnet-import
    tags: [kuttl-subnet-import]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: by-filter}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import:
    filter:
      name: kuttl-subnet-import
      description: kuttl-subnet-import
      tags: [kuttl-subnet-import]
      networkRef: kuttl-subnet-import
