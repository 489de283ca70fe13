# A running machine cannot join, and is counted.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      set_spec oxidecluster/demo '{"controlPlaneAntiAffinityPolicy": "allow"}'
      condition oxidecluster/demo AntiAffinityGroupJoined False MachinesOutsideGroup '1 of 1'
      control_plane b
      running b
      condition oxidecluster/demo AntiAffinityGroupJoined False MachinesOutsideGroup '1 of 2'
      rack_is 'instance("a").groups == [] and instance("b").groups == [.anti_affinity_groups[].id]'
