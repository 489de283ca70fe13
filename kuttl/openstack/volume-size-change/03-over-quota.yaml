apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-volume-grow}
spec:
  resource: {size: 99999999}
