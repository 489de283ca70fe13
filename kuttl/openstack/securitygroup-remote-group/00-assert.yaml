apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-remote-web}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: Waiting for SecurityGroup/kuttl-remote-db to be created
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: web, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: SecurityGroup, name: kuttl-remote-web}
assertAll:
  - celExpr: >-
      web.status.resource.rules.size() == 1 && web.status.resource.rules.exists(r, r.remoteGroupID == web.status.id)
