apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: witness}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "False"
      reason: UnrecoverableError
      message: resource has been deleted from OpenStack
