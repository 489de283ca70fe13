# A step is a merge patch, so null drops a field. The trunk is enabled before its subports go.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-update}
spec:
  resource: {name: null, description: null, tags: null, adminStateUp: null, subports: null}
