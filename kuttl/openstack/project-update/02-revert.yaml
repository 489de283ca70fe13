# A step is a merge patch, so null drops a field.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: kuttl-project-update}
spec:
  resource: {name: null, description: null, tags: null, enabled: null}
