apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata: {name: kuttl-servergroup-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-servergroup-full-named
    policy: anti-affinity
    rules: {maxServerPerHost: 2}
