# The filter waits: the only candidate has a name that merely starts with the wanted one.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ShareNetwork
metadata: {name: kuttl-sharenetwork-import-not}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {description: kuttl-sharenetwork-import}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ShareNetwork
metadata: {name: by-filter}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: kuttl-sharenetwork-import, description: kuttl-sharenetwork-import}}
