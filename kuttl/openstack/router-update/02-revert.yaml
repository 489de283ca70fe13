# A step is a merge patch, so null drops a field.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-router-update}
spec:
  resource: {name: null, description: null, tags: null, adminStateUp: null}
