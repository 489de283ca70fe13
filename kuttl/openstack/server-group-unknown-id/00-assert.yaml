apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: imported}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "False"
      reason: UnrecoverableError
      message: referenced resource does not exist in OpenStack
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-group-unknown-id}
status:
  conditions:
    - {type: Available, status: "False"}
    - {type: Progressing, status: "True", message: Waiting for ServerGroup/imported to be ready}
---
apiVersion: v1
kind: Event
type: Warning
reason: DependencyNotReady
involvedObject: {kind: Server, name: kuttl-group-unknown-id}
