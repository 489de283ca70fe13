apiVersion: ovirt.keelson.dev/v1alpha1
kind: VmStart
metadata: {name: once}
spec:
  resource: {policy: Always}
