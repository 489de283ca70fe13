apiVersion: pcd.keelson.dev/v1alpha1
kind: ClusterBlueprint
metadata: {name: region}
status:
  conditions: [{type: Available, status: "False"}, {type: Progressing, reason: InvalidConfiguration}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: region, apiVersion: pcd.keelson.dev/v1alpha1, kind: ClusterBlueprint, name: region}
assertAll:
  - celExpr: region.status.conditions[1].message.contains('use_chap_auth of the storage configuration san-a is a quoted boolean')
