# Neutron answers 404 until the subnet is attached to the router, and nothing orders the two.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-floatingip-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    externalGateways: [{networkRef: kuttl-floatingip-full-external}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-floatingip-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-floatingip-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: kuttl-floatingip-full
    routerRef: kuttl-floatingip-full
    ipVersion: 4
    cidr: 10.202.4.0/24
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-floatingip-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: kuttl-floatingip-full
    addresses: [{subnetRef: kuttl-floatingip-full, ip: 10.202.4.7}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    tags: [one, two]
    floatingSubnetRef: kuttl-floatingip-full-external
    portRef: kuttl-floatingip-full
    description: Every field
    floatingIP: 10.202.3.200
    fixedIP: 10.202.4.7
