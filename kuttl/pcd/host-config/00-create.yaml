# This suite also reaches resmgr through an override, which names one version and has to serve both.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/region '' resmgr_endpoint_override=/resmgr-direct/v2/
apply: [../../lib/pcd/seed/blueprint.yaml, ../../lib/pcd/seed/host.yaml, ../../lib/pcd/seed/config.yaml]
