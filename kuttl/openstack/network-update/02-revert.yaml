# A step is a merge patch, so null drops a field.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-network-update}
spec:
  resource:
    name: null
    description: null
    tags: null
    adminStateUp: null
    shared: null
    mtu: null
    portSecurityEnabled: null
