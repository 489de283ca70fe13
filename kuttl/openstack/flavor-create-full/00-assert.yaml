apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata: {name: kuttl-flavor-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-flavor-full-named
    description: Every field
    ram: 128
    vcpus: 2
    disk: 3
    swap: 16
    ephemeral: 4
    isPublic: false
    extraSpecs: [{name: "hw:cpu_policy", value: shared}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: flavor, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Flavor, name: kuttl-flavor-full}
assertAll:
  - celExpr: flavor.status.id == 'kuttl-flavor-full.id'
