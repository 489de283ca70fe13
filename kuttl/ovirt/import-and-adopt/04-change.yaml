# The VM is now managed.
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: estate}
spec:
  resource: {comment: adopted}
