apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-subnet-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: subnet, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Subnet, name: kuttl-subnet-dependency}
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: alt-demo}
  - {ref: network, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: kuttl-subnet-dependency}
assertAll:
  - celExpr: subnet.status.resource.projectID == project.status.id
  - celExpr: subnet.status.resource.networkID == network.status.id
