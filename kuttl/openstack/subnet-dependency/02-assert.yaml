apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-subnet-dependency}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: "True", message: Waiting for finalizer openstack.k-orc.cloud/subnet to be removed}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: alt-demo}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: "True", message: Waiting for finalizer openstack.k-orc.cloud/subnet to be removed}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: router, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Router, name: kuttl-subnet-dependency}
assertAll:
  - celExpr: >-
      router.status.conditions[1].message.contains('Waiting for finalizer openstack.k-orc.cloud/subnet to
      be removed')
