apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      cluster demo
      condition oxidecluster/demo FloatingIPAttached False WaitingForControlPlaneMachine
      worker w
      for name in a b c; do control_plane $name; done
      running a b c w
      condition oxidecluster/demo FloatingIPAttached True FloatingIPAttached
