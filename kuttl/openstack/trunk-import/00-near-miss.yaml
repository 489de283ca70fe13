# The filter waits: the only candidate has a name that merely starts with the wanted one.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml, ../../lib/seed/private.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-trunk-import-not}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {networkRef: private}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-import-not}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {portRef: kuttl-trunk-import-not, description: kuttl-trunk-import, tags: [kuttl-trunk-import]}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: by-filter}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import:
    filter: {name: kuttl-trunk-import, description: kuttl-trunk-import, tags: [kuttl-trunk-import], adminStateUp: true}
