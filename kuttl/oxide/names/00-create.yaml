# Dots, great length and a leftover disk all give valid and distinct names.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      create disks "{name: \"capi-boot-$NAMESPACE-leftover\", size: 1073741824, disk_backend: {type: \"local\"}}"
      keep_rack
      long=a-name-that-is-too-long-for-the-rack-once-it-has-a-prefix
      cluster demo '{controlPlaneAntiAffinityPolicy: "allow"}'
      for name in a.b a-b $long-1 $long-2 leftover; do control_plane $name '{dataDisks: [{size: "1Gi"}]}'; done
      running a.b a-b $long-1 $long-2 leftover
      rack_is '(.instances | length == 5) and (.disks | length == 11)'
