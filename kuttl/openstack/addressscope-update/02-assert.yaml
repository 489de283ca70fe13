apiVersion: openstack.k-orc.cloud/v1alpha1
kind: AddressScope
metadata: {name: kuttl-addressscope-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {name: kuttl-addressscope-update, shared: true}
