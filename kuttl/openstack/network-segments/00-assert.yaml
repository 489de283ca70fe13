apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-segments-one}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    mtu: 1500
    provider: {networkType: vlan, physicalNetwork: physnet1, segmentationID: 3101}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-segments-flat}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    provider: {networkType: flat, physicalNetwork: kuttl-segments}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-segments-several}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    mtu: 1442
    segments:
      - {networkType: vlan, physicalNetwork: physnet2, segmentationID: 3102}
      - {networkType: geneve}
