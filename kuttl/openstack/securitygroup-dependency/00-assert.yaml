apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-securitygroup-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - {type: Progressing, status: "True", message: Waiting for Project/alt-demo to be created}
