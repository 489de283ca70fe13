apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: imported}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "False"
      reason: InvalidConfiguration
      message: found more than one matching OpenStack resource during import
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-group-shared-name}
status:
  conditions:
    - {type: Available, status: "False"}
    - {type: Progressing, status: "True", message: Waiting for ServerGroup/imported to be ready}
---
apiVersion: v1
kind: Event
type: Warning
reason: DependencyNotReady
involvedObject: {kind: Server, name: kuttl-group-shared-name}
