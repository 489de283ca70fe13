apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-port-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-port-dependency}
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: alt-demo}
  - {ref: group, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: SecurityGroup, name: kuttl-port-dependency}
assertAll:
  - celExpr: port.status.resource.projectID == project.status.id
  - celExpr: port.status.resource.securityGroups == [group.status.id]
