# The endpoint leaves as soon as the Machine is deleted, while its instance still runs.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      old=$(holder)
      hook=pre-terminate.delete.hook.machine.cluster.x-k8s.io/test
      k annotate "machine/$old" $hook=test
      k delete "machine/$old" --wait=false
      eventually endpoint_has_left "$old"
      rack_is "instance(\"$old\").run_state == \"running\""
      k annotate "machine/$old" $hook-
      eventually rack_is '(.instances | length == 3) and (.disks | length == 3)'
