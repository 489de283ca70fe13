apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-update}
spec:
  resource: {name: kuttl-image-update-renamed, tags: [changed], protected: true, visibility: private}
