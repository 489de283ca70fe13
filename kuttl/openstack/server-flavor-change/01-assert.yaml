apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-resize}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "False"
      reason: InvalidConfiguration
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: server, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Server, name: kuttl-server-resize}
assertAll:
  - celExpr: server.status.conditions[1].message.contains('no host can take the server')
