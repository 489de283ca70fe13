# A Volume that has its own object outlives the server.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      set -e
      before=$(../../lib/id volume/kuttl-server-bdm-volume volume/kuttl-server-boot-volume)
      kubectl -n "$NAMESPACE" delete servers --all
      ../../lib/cloud block-storage $(printf 'volumes/%s ' $before) | jq -es 'map(.volume.status) - ["deleting"] | length == 2'
