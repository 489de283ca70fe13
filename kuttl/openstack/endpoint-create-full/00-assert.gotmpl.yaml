apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {interface: internal, url: "https://kuttl.example.test/v1", description: Every field, enabled: false}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: it, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Endpoint, name: {{ .Namespace }}}
  - {ref: service, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Service, name: {{ .Namespace }}}
assertAll:
  - celExpr: it.status.resource.serviceID == service.status.id
