apiVersion: v1
kind: Secret
metadata: {name: password}
stringData: {password: first-password}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: {{ .Namespace }}}
spec:
  resource: {passwordRef: password}
