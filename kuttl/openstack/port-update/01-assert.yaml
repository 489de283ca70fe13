apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-port-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 2}]
  resource:
    name: kuttl-port-update-renamed
    description: Changed
    tags: [changed]
    adminStateUp: false
    vnicType: direct
    allowedAddressPairs: [{ip: 192.0.2.7}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-port-update}
  - {ref: group, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: SecurityGroup, name: kuttl-port-update}
assertAll:
  - celExpr: port.status.resource.securityGroups == [group.status.id]
