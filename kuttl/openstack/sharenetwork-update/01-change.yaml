apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ShareNetwork
metadata: {name: kuttl-sharenetwork-update}
spec:
  resource: {name: kuttl-sharenetwork-update-renamed, description: Changed}
