apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-router-update}
spec:
  resource: {name: kuttl-router-update-renamed, description: Changed, tags: [changed], adminStateUp: false}
