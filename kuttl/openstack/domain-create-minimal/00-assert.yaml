apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: kuttl-domain-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-domain-minimal, enabled: true}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: domain, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Domain, name: kuttl-domain-minimal}
assertAll:
  - celExpr: "!has(domain.status.resource.description)"
