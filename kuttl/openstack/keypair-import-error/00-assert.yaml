apiVersion: openstack.k-orc.cloud/v1alpha1
kind: KeyPair
metadata: {name: unknown-id}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "False"
      reason: UnrecoverableError
      message: referenced resource does not exist in OpenStack
