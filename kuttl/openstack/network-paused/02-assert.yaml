apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-network-paused}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 2}]
  resource: {description: Changed}
