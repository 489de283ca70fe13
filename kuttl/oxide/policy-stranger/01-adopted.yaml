# Once adopted, it is used and goes with the cluster.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      id=$(rack_get '.anti_affinity_groups[0].id')
      cluster demo '{controlPlaneAntiAffinityPolicy: "fail"}'
      condition oxidecluster/demo AntiAffinityGroupReady False AdoptionRequired
      k annotate oxidecluster/demo "keelson.dev/adopt=$id"
      control_plane a
      running a
      rack_is "instance(\"a\").groups == [\"$id\"]"
      k delete clusters --all
      rack_is '.anti_affinity_groups + .floating_ips + .instances + .disks == []'
