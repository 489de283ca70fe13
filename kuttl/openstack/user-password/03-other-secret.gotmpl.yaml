apiVersion: v1
kind: Secret
metadata: {name: other}
stringData: {password: third-password}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: {{ .Namespace }}}
spec:
  resource: {passwordRef: other}
