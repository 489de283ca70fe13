apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: public}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "True"
      message: Waiting for finalizer openstack.k-orc.cloud/floatingip to be removed
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-floatingip-dependency}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "True"
      message: Waiting for finalizer openstack.k-orc.cloud/floatingip to be removed
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: alt-demo}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "True"
      message: Waiting for finalizer openstack.k-orc.cloud/floatingip to be removed
