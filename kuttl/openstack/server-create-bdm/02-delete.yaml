# Cinder has the two disks as they were asked for, and they go with the server.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      set -e
      disks=$(kubectl -n "$NAMESPACE" get server/kuttl-server-bdm -o jsonpath='{.status.resource.volumes[*].id}')
      paths=$(printf 'volumes/%s ' $disks)
      ../../lib/cloud block-storage $paths | jq -es --arg image "$(../../lib/id image/blank)" '
        map(.volume | [.size, .bootable, .volume_image_metadata.image_id]) | sort ==
        [[1, "true", $image], [2, "false", null]]'
      kubectl -n "$NAMESPACE" delete server/kuttl-server-bdm
      ../../lib/cloud --gone block-storage $paths
