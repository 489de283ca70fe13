# Nothing checks that the subnet is in the network.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ShareNetwork
metadata: {name: kuttl-sharenetwork-dependency}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {networkRef: public, subnetRef: private}
