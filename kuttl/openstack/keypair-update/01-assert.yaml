apiVersion: openstack.k-orc.cloud/v1alpha1
kind: KeyPair
metadata: {name: kuttl-keypair-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 2}]
  id: kuttl-keypair-update
  resource: {name: kuttl-keypair-update}
