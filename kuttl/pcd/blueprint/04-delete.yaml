# The new password reaches resmgr and nothing else. Deleting the objects keeps the blueprint.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/calls await 3 '^PUT .* 200'
  - script: |-
      set -e
      seen=$(kubectl -n "$NAMESPACE" get clusterblueprints,events -o json && cat "$KEELSON_OPERATOR_LOG")
      case $seen in *kuttl-hunter*) echo "a password has leaked" && exit 1 ;; esac
  - script: kubectl -n "$NAMESPACE" delete clusterblueprints --all
  - script: ../../lib/pcd/state '.hazards == [] and [.blueprints[].storageBackends.san["san-a"].config.san_password] == ["kuttl-hunter3"]'
  - script: ../../lib/pcd/calls exactly 3 '^PUT '
