apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: kuttl-addressscope-import}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {ipVersion: 6}
