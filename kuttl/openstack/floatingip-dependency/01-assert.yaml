apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: floatingIP, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: FloatingIP, name: kuttl-floatingip-dependency}
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: alt-demo}
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-floatingip-dependency}
assertAll:
  - celExpr: floatingIP.status.resource.projectID == project.status.id
  - celExpr: floatingIP.status.resource.portID == port.status.id
