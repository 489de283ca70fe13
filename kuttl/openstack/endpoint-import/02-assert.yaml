apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: by-id}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {interface: public, url: "https://kuttl.example.test/v1"}
