# The annotation pauses one object.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      k annotate oxidemachine/a cluster.x-k8s.io/paused=
      condition oxidemachine/a Paused True Paused
      object_is oxidecluster/demo 'condition("Paused").status == "False"'
      k annotate oxidemachine/a cluster.x-k8s.io/paused-
      condition oxidemachine/a Paused False NotPaused
      tear_down
