apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-port-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
