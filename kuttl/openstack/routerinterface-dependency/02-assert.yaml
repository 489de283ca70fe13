apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RouterInterface
metadata: {name: kuttl-routerinterface-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
