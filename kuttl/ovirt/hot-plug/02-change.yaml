apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: plug}
spec:
  resource: {cpu: {cores: 2}}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Disk
metadata: {name: plug}
spec:
  resource: {sizeGiB: 5}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: Nic
metadata: {name: plug}
spec:
  resource: {vnicProfile: storage, linked: false}
