apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-update}
spec:
  resource: {description: Changed, tags: [changed]}
