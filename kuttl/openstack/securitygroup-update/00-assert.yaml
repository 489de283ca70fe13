apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-securitygroup-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
