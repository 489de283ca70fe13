# Status shows neither, so ask Nova.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/cloud --admin compute "servers/$(../../lib/id server/kuttl-server-full)" | jq -e '
        .server | .key_name == "kuttl-server-full" and .["OS-EXT-SRV-ATTR:user_data"] == ("#cloud-config" | @base64)'
