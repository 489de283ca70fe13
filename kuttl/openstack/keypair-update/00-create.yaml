apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: KeyPair
metadata: {name: kuttl-keypair-update}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    publicKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHAgeXoOVyQAMN9VQmFbtl1xZGRcaD0MIAhCaymIA4k6 kuttl
