# The user can delete the credential only while it has a role.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/clouds-as "$NAMESPACE" first-password |
        kubectl -n "$NAMESPACE" create secret generic own-clouds --from-file=clouds.yaml=/dev/stdin
---
apiVersion: v1
kind: Secret
metadata: {name: credential}
stringData: {value: a-long-secret}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ApplicationCredential
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: own-clouds, cloudName: openstack}
  dependsOn: [{kind: RoleAssignment, name: {{ .Namespace }}}]
  resource:
    userRef: {{ .Namespace }}
    secretRef: credential
    name: {{ .Namespace }}-named
    description: Every field
    unrestricted: true
    expiresAt: "2099-01-01T02:00:00+02:00"
    roleRefs: [reader]
    accessRules: [{serviceRef: compute, method: GET, path: /v2.1/servers}]
