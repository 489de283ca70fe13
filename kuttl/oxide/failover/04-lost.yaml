# An instance that somebody deleted is reported, and is not made again.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      id=$(rack_get 'instance("w").id')
      call POST _sim/faults "{\"path\": \"$id/start\", \"action\": {\"refuse\": {\"status\": 503}}}"
      call POST "v1/instances/$id/stop"
      eventually call DELETE "v1/instances/$id"
      condition machine/w InfrastructureReady False InstanceDeleted
      forget_calls
      quiet
      tear_down
