apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-resize}
spec:
  resource: {flavorRef: micro, tags: [resized]}
