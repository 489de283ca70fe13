apiVersion: kuttl.dev/v1beta1
kind: TestAssert
commands:
  - script: |-
      clouds=$(dirname "$KEELSON_OPERATOR_LOG")/$NAMESPACE.yaml
      ../../lib/clouds-as "$NAMESPACE" second-password >"$clouds"
      OS_CLIENT_CONFIG_FILE=$clouds ../../lib/cloud image v2/images >/dev/null
