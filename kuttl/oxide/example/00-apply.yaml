# The example does what its first lines say.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      sed "s/{namespace: default, name: oxide-credentials}/{namespace: $NAMESPACE, name: oxide}/" \
        ../../../examples/oxide/cluster.yaml | k create -f -
      eventually rack_is '.instances | length == 5 and all(.run_state == "running")'
      rack_is '[instance("demo-control-plane-\(range(3))").sled] | sort == [0, 1, 2]'
      condition oxidecluster/demo FloatingIPAttached True FloatingIPAttached
      tear_down
