# The filter waits: the only candidate has a description that merely starts with the wanted one.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml, ../../lib/seed/public.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-import-not}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    floatingNetworkRef: public
    description: kuttl-floatingip-import-not
    tags: [kuttl-floatingip-import]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: by-filter}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import:
    filter:
      description: kuttl-floatingip-import
      tags: [kuttl-floatingip-import]
      floatingNetworkRef: public
