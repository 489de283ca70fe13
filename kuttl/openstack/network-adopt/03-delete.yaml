# An adopted network is deleted like any other, which the import finds at its next resync.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete: [{apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: second}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: witness}
spec:
  resyncPeriod: 1s
