apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata:
  name: kuttl-network-paused
  annotations: {keelson.dev/paused: "true"}
spec:
  resource: {description: Changed}
