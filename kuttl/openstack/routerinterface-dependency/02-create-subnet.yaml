apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-routerinterface-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-routerinterface-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {networkRef: kuttl-routerinterface-dependency, ipVersion: 4, cidr: 10.201.9.0/24}
