apiVersion: pcd.keelson.dev/v1alpha1
kind: HostRole
metadata: {name: support}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {granularRoles: {pf9-support: applied}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostRole
metadata: {name: designate}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostRole
metadata: {name: cinder}
status:
  conditions: [{type: Available, status: "False"}, {type: Progressing, reason: InvalidConfiguration}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: cinder, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostRole, name: cinder}
  - {ref: glance, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostRole, name: glance}
  - {ref: unknown, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostRole, name: unknown}
assertAll:
  - celExpr: cinder.status.conditions[1].message.contains('without settings.backends')
  - celExpr: glance.status.conditions[1].message.contains('use a HostClusterRole with the role image-library')
  - celExpr: unknown.status.conditions[1].message.contains('pf9-unknown')
