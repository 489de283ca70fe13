# A group that only has our name is neither adopted nor deleted.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      id=$(create_group "capi-cp-$NAMESPACE-demo" fail)
      keep_rack
      cluster demo '{controlPlaneAntiAffinityPolicy: "fail"}'
      condition oxidecluster/demo AntiAffinityGroupReady False AdoptionRequired "keelson.dev/adopt"
      condition oxidecluster/demo AntiAffinityGroupReady False AdoptionRequired "$id"
      object_is oxidecluster/demo '.status.initialization.provisioned != true'
      tear_down
