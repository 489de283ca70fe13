apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-port-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-port-full-named
    description: Every field
    adminStateUp: false
    macAddress: fa:16:3e:20:02:01
    vnicType: direct
    allowedAddressPairs: [{ip: 192.0.2.7, mac: "fa:16:3e:20:02:02"}]
    portSecurityEnabled: true
    fixedIPs: [{ip: 10.202.2.7}]
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: port, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-port-full}
  - {ref: subnet, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Subnet, name: kuttl-port-full}
  - {ref: group, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: SecurityGroup, name: kuttl-port-full}
assertAll:
  - celExpr: >-
      port.status.resource.tags.size() == 2 && 'one' in port.status.resource.tags && 'two' in
      port.status.resource.tags
  - celExpr: port.status.resource.fixedIPs[0].subnetID == subnet.status.id
  - celExpr: port.status.resource.securityGroups == [group.status.id]
