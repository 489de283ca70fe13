apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: kuttl-project-update}
spec:
  resource: {name: kuttl-project-update-renamed, description: Changed, tags: [changed], enabled: false}
