apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata: {name: kuttl-flavor-update}
spec:
  resource:
    extraSpecs: [{name: second, value: "2"}]
