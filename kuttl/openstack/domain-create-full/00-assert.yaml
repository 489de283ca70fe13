apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: kuttl-domain-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-domain-full-named, description: Every field, enabled: false}
