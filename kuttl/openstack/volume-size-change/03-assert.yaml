apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: volume, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: kuttl-volume-grow}
assertAll:
  - celExpr: volume.status.conditions[0].status == 'True'
  - celExpr: volume.status.conditions[1].message.contains('exceeds allowed gigabytes quota')
