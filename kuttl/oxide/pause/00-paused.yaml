# Nothing is repaired or deleted in a paused cluster. The polls of another show that time passes.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      cluster demo
      cluster witness
      control_plane a
      worker w
      running a w
      condition oxidecluster/witness Ready True FloatingIPProvisioned
      condition oxidecluster/demo FloatingIPAttached True FloatingIPAttached
      set_spec cluster/demo-cluster '{"paused": true}'
      for paused in oxidecluster/demo oxidemachine/a oxidemachine/w; do condition $paused Paused True Paused; done
      forget_calls
      call POST "v1/instances/$(rack_get 'instance("a").id')/stop"
      set_spec oxidecluster/demo '{"controlPlaneAntiAffinityPolicy": "allow"}'
      k delete oxidemachine/w --wait=false
      quiet
