apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-port-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
