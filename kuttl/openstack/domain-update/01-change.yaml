apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: kuttl-domain-update}
spec:
  resource: {name: kuttl-domain-update-renamed, description: Changed, enabled: false}
