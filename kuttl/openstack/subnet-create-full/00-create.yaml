apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-subnet-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-subnet-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-full-v6}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: kuttl-subnet-full
    ipVersion: 6
    cidr: fd00:202:0:0::/64
    ipv6: {addressMode: slaac, raMode: slaac}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    name: kuttl-subnet-full-named
    tags: [one, two]
    networkRef: kuttl-subnet-full
    routerRef: kuttl-subnet-full
    gateway: {type: IP, ip: 10.202.1.254}
    description: Every field
    ipVersion: 4
    cidr: 10.202.1.0/24
    enableDHCP: false
    dnsPublishFixedIP: true
    dnsNameservers: [192.0.2.2, 192.0.2.1]
    allocationPools: [{start: 10.202.1.10, end: 10.202.1.20}]
    hostRoutes: [{destination: 198.51.100.0/24, nextHop: 10.202.1.2}]
