apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: ambiguous}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "False"
      reason: InvalidConfiguration
      message: found more than one matching OpenStack resource during import
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: unknown-id}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "False"
      reason: UnrecoverableError
      message: referenced resource does not exist in OpenStack
