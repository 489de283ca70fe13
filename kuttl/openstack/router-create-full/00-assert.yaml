apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-router-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-router-full-named, description: Every field, adminStateUp: false}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: router, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Router, name: kuttl-router-full}
  - {ref: public, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: public}
assertAll:
  - celExpr: >-
      router.status.resource.tags.size() == 2 && 'one' in router.status.resource.tags && 'two' in
      router.status.resource.tags
  - celExpr: router.status.resource.externalGateways.map(g, g.networkID) == [public.status.id]
