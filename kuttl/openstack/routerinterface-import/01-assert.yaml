apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RouterInterface
metadata: {name: second}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - ref: first
    apiVersion: openstack.k-orc.cloud/v1alpha1
    kind: RouterInterface
    name: kuttl-routerinterface-import
  - {ref: second, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: RouterInterface, name: second}
assertAll:
  - celExpr: first.status.id == second.status.id
