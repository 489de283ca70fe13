apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-volume-update}
spec:
  resource: {name: kuttl-volume-update-renamed, description: Changed}
