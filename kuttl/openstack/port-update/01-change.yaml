apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-port-update}
spec:
  resource:
    name: kuttl-port-update-renamed
    description: Changed
    tags: [changed]
    adminStateUp: false
    vnicType: direct
    allowedAddressPairs: [{ip: 192.0.2.7}]
    securityGroupRefs: [kuttl-port-update]
