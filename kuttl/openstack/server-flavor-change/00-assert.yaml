apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-resize}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
