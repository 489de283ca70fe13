apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-trunk-import}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {networkRef: private}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-import}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {portRef: kuttl-trunk-import, description: kuttl-trunk-import, tags: [kuttl-trunk-import]}
