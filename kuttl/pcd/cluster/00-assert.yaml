apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata: {name: hasty}
status:
  conditions: [{type: Available, status: "False"}, {type: Progressing, reason: InvalidConfiguration}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: hasty, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostCluster, name: hasty}
  - {ref: full, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostCluster, name: full}
assertAll:
  - celExpr: hasty.status.conditions[1].message.contains('gave up creating the cluster')
  - celExpr: hasty.status.conditions[1].message.contains('Request Failed')
  - celExpr: full.status.conditions[1].message.contains('the region may still be starting')
