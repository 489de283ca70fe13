apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      ../../lib/refuses volume/kuttl-volume-grow "size cannot shrink" '{"resource": {"size": 1}}'
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-volume-grow}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {flavorRef: nano, imageRef: blank, ports: [], volumes: [{volumeRef: kuttl-volume-grow}]}
