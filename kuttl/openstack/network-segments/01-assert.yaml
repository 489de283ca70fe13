apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: kuttl_segments_taken, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: kuttl-segments-taken}
assertAll:
  - celExpr: >-
      kuttl_segments_taken.status.conditions[1].message.contains('The VLAN 3102 on physical network physnet2 is in use')
