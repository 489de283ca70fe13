# Deleting the namespace deletes everything at once, the Secret included.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      before=$(inventory_to_keep)
      kubectl delete namespace "$NAMESPACE" --timeout="${patience}s"
      rack_is "$inventory == $before"
