apiVersion: openstack.k-orc.cloud/v1alpha1
kind: KeyPair
metadata: {name: kuttl-keypair-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-keypair-full-named
    type: ssh
    publicKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHAgeXoOVyQAMN9VQmFbtl1xZGRcaD0MIAhCaymIA4k6 kuttl
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: keyPair, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: KeyPair, name: kuttl-keypair-full}
assertAll:
  - celExpr: keyPair.status.id == 'kuttl-keypair-full-named'
