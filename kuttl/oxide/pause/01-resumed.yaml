apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      set_spec cluster/demo-cluster '{"paused": false}'
      condition oxidecluster/demo Paused False NotPaused
      eventually rack_is '(.anti_affinity_groups | length == 1) and [.instances[].run_state] == ["running"]'
