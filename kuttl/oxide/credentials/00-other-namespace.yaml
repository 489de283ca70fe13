# A Secret in another namespace has to allow its use. Its values may end in a newline.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      new_rack
      kubectl --namespace default create secret generic "$NAMESPACE" --from-literal=oxide-host="$rack/
      " --from-literal=oxide-token="$OXIDE_TOKEN
      "
      cluster demo '{credentialsRef: {namespace: "default", name: env.NAMESPACE}}'
      condition oxidecluster/demo Ready False SecretNotShared keelson.dev/allowed-namespaces
      calls_are '. == []'
      kubectl --namespace default annotate secret "$NAMESPACE" "keelson.dev/allowed-namespaces=another,$NAMESPACE"
      condition oxidecluster/demo Ready True FloatingIPProvisioned
