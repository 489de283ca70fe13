# With too few sleds, machines spread as far as they can and then share.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      call PATCH _sim/settings '{"sleds": 2}'
      cluster demo '{controlPlaneAntiAffinityPolicy: "allow"}'
      for name in a b c; do control_plane $name; done
      running a b c
      rack_is '([.instances[].sled] | sort == [0, 0, 1]) and [.anti_affinity_groups[].policy] == ["allow"]'
      tear_down
