apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      k create secret generic wrong --from-literal=oxide-host="$rack" --from-literal=oxide-token=oxide-token-wrong
      cluster wrong '{credentialsRef: {namespace: env.NAMESPACE, name: "wrong"}}'
      condition oxidecluster/wrong Ready False Unauthorized 'credentials missing or invalid'
      k patch secret wrong -p "{\"stringData\": {\"oxide-token\": \"$OXIDE_TOKEN\"}}"
      condition oxidecluster/wrong Ready True FloatingIPProvisioned
