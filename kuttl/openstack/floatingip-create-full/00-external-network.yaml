# A router gets its gateway address only from a subnet that is already there.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-floatingip-full-external}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {external: true}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-floatingip-full-external}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    networkRef: kuttl-floatingip-full-external
    ipVersion: 4
    cidr: 10.202.3.0/24
    allocationPools: [{start: 10.202.3.2, end: 10.202.3.99}]
