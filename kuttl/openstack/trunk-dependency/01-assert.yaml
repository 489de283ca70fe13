apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: kuttl-trunk-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Trunk
metadata: {name: by-port}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-trunk-dependency}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: trunk, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Trunk, name: kuttl-trunk-dependency}
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: alt-demo}
assertAll:
  - celExpr: trunk.status.resource.projectID == project.status.id
