apiVersion: v1
kind: Namespace
metadata:
  name: keelson-oxide-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
