apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Service
metadata: {name: {{ .Namespace }}}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "True"
      message: Waiting for finalizer openstack.k-orc.cloud/endpoint to be removed
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
