# Editing `volumes` detaches only what it attached. `blockDevices` cannot be edited at all.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: "../../lib/refuses server/kuttl-server-bdm blockDevices '{\"resource\": {\"imageRef\": \"blank\", \"blockDevices\": null}}'"
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: kuttl-server-bdm}
spec:
  resource: {volumes: null}
