# A step is a merge patch, so null drops a field.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-update}
spec:
  resource: {name: null, tags: null, protected: null, visibility: null}
