# No policy, no group.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      cluster demo
      control_plane a
      running a
      rack_is '.anti_affinity_groups == []'
      object_is oxidecluster/demo '.status.antiAffinityGroup == null'
