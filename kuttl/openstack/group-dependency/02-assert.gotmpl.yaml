apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: {{ .Namespace }}}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "True"
      message: Waiting for finalizer openstack.k-orc.cloud/group to be removed
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Group
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
