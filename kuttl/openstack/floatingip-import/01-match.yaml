apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-import}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    floatingNetworkRef: public
    description: kuttl-floatingip-import
    tags: [kuttl-floatingip-import]
