apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: kuttl-domain-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - {type: Progressing, status: "True", message: Waiting for Secret/openstack-clouds to be created}
