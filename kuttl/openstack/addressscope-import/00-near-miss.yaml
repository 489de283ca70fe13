# The filter waits: the only candidate has a name that merely starts with the wanted one.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: kuttl-addressscope-import-not}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {ipVersion: 6}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: by-filter}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: kuttl-addressscope-import, ipVersion: 6, shared: false}}
