apiVersion: openstack.k-orc.cloud/v1alpha1
kind: KeyPair
metadata: {name: kuttl-keypair-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
