apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: {{ .Namespace }}}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 3}]
  resource: {appliedPasswordRef: other}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
commands:
  - script: |-
      clouds=$(dirname "$KEELSON_OPERATOR_LOG")/$NAMESPACE.yaml
      ../../lib/clouds-as "$NAMESPACE" third-password >"$clouds"
      OS_CLIENT_CONFIG_FILE=$clouds ../../lib/cloud image v2/images >/dev/null
