# A step is a merge patch, so null drops a field.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-update}
spec:
  resource:
    name: null
    description: null
    tags: null
    enableDHCP: null
    dnsNameservers: null
    allocationPools: null
    hostRoutes: null
    gateway: null
