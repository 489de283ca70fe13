# The rack will not detach an address from a failed instance, but the endpoint still leaves it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      old=$(holder)
      call POST "_sim/instances/$(rack_get "instance(\"$old\").id")/crash"
      eventually endpoint_has_left "$old"
      eventually rack_is '.instances | all(.run_state == "running")'
