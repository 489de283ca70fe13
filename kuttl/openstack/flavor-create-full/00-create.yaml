apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata: {name: kuttl-flavor-full}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    name: kuttl-flavor-full-named
    id: kuttl-flavor-full.id
    description: Every field
    ram: 128
    vcpus: 2
    disk: 3
    swap: 16
    ephemeral: 4
    isPublic: false
    extraSpecs: [{name: "hw:cpu_policy", value: shared}]
