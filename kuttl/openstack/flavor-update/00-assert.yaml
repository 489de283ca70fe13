apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata: {name: kuttl-flavor-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
