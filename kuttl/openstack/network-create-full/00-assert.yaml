apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: kuttl-network-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-network-full-named
    description: Every field
    adminStateUp: false
    dnsDomain: example.org.
    mtu: 1300
    external: true
    shared: true
    portSecurityEnabled: false
    provider: {networkType: geneve}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: network, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Network, name: kuttl-network-full}
  - {ref: project, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Project, name: alt-demo}
assertAll:
  - celExpr: >-
      network.status.resource.tags.size() == 2 && 'one' in network.status.resource.tags && 'two' in
      network.status.resource.tags
  - celExpr: network.status.resource.projectID == project.status.id
