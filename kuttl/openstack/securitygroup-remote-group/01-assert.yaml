apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-remote-web}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-remote-db}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: web, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: SecurityGroup, name: kuttl-remote-web}
  - {ref: db, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: SecurityGroup, name: kuttl-remote-db}
assertAll:
  - celExpr: >-
      web.status.resource.rules.size() == 2 && web.status.resource.rules.exists(r, r.remoteGroupID == web.status.id)
      && web.status.resource.rules.exists(r, r.remoteGroupID == db.status.id)
  - celExpr: >-
      db.status.resource.rules.size() == 1 && db.status.resource.rules.exists(r, r.remoteGroupID == web.status.id)
