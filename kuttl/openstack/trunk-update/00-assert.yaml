apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
