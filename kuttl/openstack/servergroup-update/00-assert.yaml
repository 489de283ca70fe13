apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: kuttl-servergroup-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
