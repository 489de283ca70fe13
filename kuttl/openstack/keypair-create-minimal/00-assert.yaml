apiVersion: openstack.k-orc.cloud/v1alpha1
kind: KeyPair
metadata: {name: kuttl-keypair-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-keypair-minimal
    type: ssh
    fingerprint: 65:c3:52:f5:08:df:01:87:66:2d:e3:59:a0:ff:64:96
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: keyPair, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: KeyPair, name: kuttl-keypair-minimal}
assertAll:
  - celExpr: keyPair.status.id == keyPair.metadata.name
  - celExpr: keyPair.status.resource.publicKey == keyPair.spec.resource.publicKey
