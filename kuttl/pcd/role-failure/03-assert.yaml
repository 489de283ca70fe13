apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: dns}
status:
  conditions: [{type: Available, status: "False"}, {type: Progressing, reason: TransientError}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: dns, apiVersion: pcd.keelson.dev/v1alpha1, kind: HostClusterRole, name: dns}
assertAll:
  - celExpr: dns.status.conditions[1].message.contains('pf9-designate is auth-error')
  - celExpr: dns.status.conditions[1].message.contains('/var/log/pf9/hostagent.log')
