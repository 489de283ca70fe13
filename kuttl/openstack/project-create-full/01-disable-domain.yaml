# Keystone deletes only a disabled domain.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: kuttl-project-full}
spec:
  resource: {enabled: false}
