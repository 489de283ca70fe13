apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-update}
spec:
  resource:
    name: kuttl-server-update-renamed
    tags: [changed]
    metadata: [{key: role, value: web}]
    ports: [{portRef: kuttl-server-update}, {portRef: kuttl-server-update-extra}]
    volumes: [{volumeRef: kuttl-server-update}]
