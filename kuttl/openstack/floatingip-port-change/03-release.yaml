# The first port is no longer guarded. With no portRef, the address is kept and forwards nowhere.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Port, name: kuttl-floatingip-move-a}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: kuttl-floatingip-move}
spec:
  resource: {portRef: null}
