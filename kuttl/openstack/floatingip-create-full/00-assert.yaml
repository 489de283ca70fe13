apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-floatingip-full-external}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
