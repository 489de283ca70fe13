# New machines stop joining, and the group goes with its last member.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      set_spec oxidecluster/demo '{"controlPlaneAntiAffinityPolicy": null}'
      condition oxidecluster/demo AntiAffinityGroupReady False Retiring
      control_plane c
      running c
      rack_is 'instance("c").groups == [] and (instance("b").groups | length == 1)'
      k delete machine/b
      eventually rack_is '.anti_affinity_groups == []'
      eventually object_is oxidecluster/demo '.status.antiAffinityGroup == null'
      tear_down
