apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: demo}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: ACTIVE}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: demo}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: in-use}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: demo}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: ACTIVE}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: demo}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    provider: {networkType: vlan, physicalNetwork: physnet1, segmentationID: 210}
