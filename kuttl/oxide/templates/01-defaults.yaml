# The defaults fit the sandbox's own rack and Secret.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      condition cluster/defaults InfrastructureReady True FloatingIPProvisioned
      object_is oxidecluster/defaults '.status.antiAffinityGroup.policy == "allow"'
      object_is oxidemachinetemplate/defaults-workers '.spec.template.spec | [.nCPUs, .memory] == [8, "16Gi"]'
