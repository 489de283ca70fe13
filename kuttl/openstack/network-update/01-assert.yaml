apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-network-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 2}]
  resource:
    name: kuttl-network-update-renamed
    description: Changed
    tags: [changed]
    adminStateUp: false
    shared: true
    mtu: 1300
    portSecurityEnabled: false
