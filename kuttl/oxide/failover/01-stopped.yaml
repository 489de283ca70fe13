# The endpoint leaves a stopped machine, which is then started again.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      old=$(holder)
      call POST "v1/instances/$(rack_get "instance(\"$old\").id")/stop"
      eventually endpoint_has_left "$old"
      eventually rack_is "instance(\"$old\").run_state == \"running\""
