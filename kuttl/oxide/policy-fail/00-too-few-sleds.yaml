# A machine that finds no sled says so, and starts when there is one.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      call PATCH _sim/settings '{"sleds": 1}'
      cluster demo '{controlPlaneAntiAffinityPolicy: "fail"}'
      control_plane a
      running a
      control_plane b
      condition oxidemachine/b Ready False InstanceNotPlaced 'Failed to place instance'
      condition machine/b InfrastructureReady False InstanceNotPlaced
      eventually object_is events 'any(.items[]; .involvedObject.name == "b" and .reason == "InstanceNotPlaced")'
      call PATCH _sim/settings '{"sleds": 2}'
      running b
      rack_is '[instance("a", "b").sled] == [0, 1]'
