# The sandbox starts the operator before it installs Cluster API. The operator takes it up without a restart.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      sed '/caches are synced/q' "$KEELSON_OPERATOR_LOG" | grep 'the CRD is not installed.*"Cluster"'
      new_rack
      cluster demo
      condition cluster/demo-cluster InfrastructureReady True FloatingIPProvisioned
      tear_down
