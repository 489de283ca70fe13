# A Secret that is deleted first stays until its cluster has gone.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      kubectl --namespace default delete secret "$NAMESPACE" --wait=false
      tear_down
      kubectl --namespace default wait --for=delete "secret/$NAMESPACE" --timeout="${patience}s"
