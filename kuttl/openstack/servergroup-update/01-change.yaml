# Nova cannot change a server group, so the API server refuses the edit.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: "../../lib/refuses servergroup/kuttl-servergroup-update 'is immutable' '{\"resource\": {\"policy\": \"anti-affinity\"}}'"
