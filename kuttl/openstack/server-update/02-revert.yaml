# A step is a merge patch, so null drops a field.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-update}
spec:
  resource:
    name: null
    tags: null
    metadata: null
    ports: [{portRef: kuttl-server-update}]
    volumes: null
