# The network stays, and is a stranger to the next object of its name.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete: [{apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: first}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: second}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {name: kuttl-network-adopt, description: Adopted}
