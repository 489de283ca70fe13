apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-spread-4}
status:
  conditions:
    - {type: Available, status: "False"}
    - {type: Progressing, status: "False", reason: UnrecoverableError, message: Server is in ERROR state}
  resource:
    status: ERROR
    fault: {code: 500}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs: [{ref: server, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-spread-4}]
assertAll:
  - celExpr: server.status.resource.fault.message.startsWith('No valid host was found')
