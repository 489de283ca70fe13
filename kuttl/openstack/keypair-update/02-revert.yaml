apiVersion: openstack.k-orc.cloud/v1alpha1
kind: KeyPair
metadata: {name: kuttl-keypair-update}
spec:
  resource: {name: null}
