apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-router-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 2}]
  resource: {name: kuttl-router-update-renamed, description: Changed, tags: [changed], adminStateUp: false}
