# A step is a merge patch, so null drops a field.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-port-update}
spec:
  resource:
    name: null
    description: null
    tags: null
    adminStateUp: null
    vnicType: null
    allowedAddressPairs: null
    securityGroupRefs: null
