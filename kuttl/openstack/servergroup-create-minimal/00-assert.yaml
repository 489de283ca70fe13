apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: kuttl-servergroup-minimal}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-servergroup-minimal
    policy: affinity
    rules: {maxServerPerHost: 0}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: serverGroup, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: ServerGroup, name: kuttl-servergroup-minimal}
assertAll:
  - celExpr: serverGroup.status.resource.projectID != '' && serverGroup.status.resource.userID != ''
