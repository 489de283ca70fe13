apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: kuttl-group-by-id}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
