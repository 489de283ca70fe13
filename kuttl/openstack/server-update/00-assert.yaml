apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
