apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: kuttl-domain-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {name: kuttl-domain-update, enabled: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: domain, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Domain, name: kuttl-domain-update}
assertAll:
  - celExpr: "!has(domain.status.resource.description)"
