apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ShareNetwork
metadata: {name: kuttl-sharenetwork-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
