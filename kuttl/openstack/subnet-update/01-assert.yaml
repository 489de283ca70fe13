apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 2}]
  resource:
    name: kuttl-subnet-update-renamed
    description: Changed
    tags: [changed]
    enableDHCP: false
    dnsNameservers: [192.0.2.2, 192.0.2.1]
    allocationPools: [{start: 10.203.1.1, end: 10.203.1.99}]
    hostRoutes: [{destination: 198.51.100.0/24, nextHop: 10.203.1.2}]
    gatewayIP: 10.203.1.254
