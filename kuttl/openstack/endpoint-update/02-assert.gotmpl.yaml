apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {interface: public, url: "https://kuttl.example.test/v1", enabled: false}
