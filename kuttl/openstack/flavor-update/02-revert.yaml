# A step is a merge patch, so null drops a field.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata: {name: kuttl-flavor-update}
spec:
  resource:
    extraSpecs: [{name: first, value: "1"}]
