apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: kuttl-addressscope-update}
spec:
  resource: {name: kuttl-addressscope-update-renamed, shared: true}
