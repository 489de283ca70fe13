apiVersion: pcd.keelson.dev/v1alpha1
kind: Host
metadata: {name: kvm1}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {hostname: kvm1.example.test, responding: true, interfaces: {eno1: 192.0.2.11}}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata: {name: hypervisor}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: twice, apiVersion: pcd.keelson.dev/v1alpha1, kind: Host, name: twice}
  - {ref: short, apiVersion: pcd.keelson.dev/v1alpha1, kind: Host, name: short}
assertAll:
  - celExpr: twice.status.conditions[1].message.contains('found more than one matching PCD resource')
  - celExpr: short.status.conditions[1].message.contains('to be created externally')
