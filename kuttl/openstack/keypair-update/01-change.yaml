# Nova cannot change a key pair, so an edit is accepted and ignored.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: KeyPair
metadata: {name: kuttl-keypair-update}
spec:
  resource: {name: kuttl-keypair-update-renamed}
