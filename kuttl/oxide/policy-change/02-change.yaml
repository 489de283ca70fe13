# The rack cannot change a group's policy. That is reported, but not through Ready.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      set_spec oxidecluster/demo '{"controlPlaneAntiAffinityPolicy": "fail"}'
      condition oxidecluster/demo AntiAffinityPolicyApplied False PolicyImmutable
      object_is oxidecluster/demo 'condition("Ready").status == "True" and .status.antiAffinityGroup.policy == "allow"'
      set_spec oxidecluster/demo '{"controlPlaneAntiAffinityPolicy": "allow"}'
      condition oxidecluster/demo AntiAffinityPolicyApplied True PolicyApplied
