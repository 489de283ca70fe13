apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 2}]
  resource: {description: Changed, tags: [changed]}
