apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-routerinterface-dependency}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "True"
      message: Waiting for finalizer openstack.k-orc.cloud/routerinterface to be removed
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: kuttl-routerinterface-dependency}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "True"
      message: Waiting for finalizer openstack.k-orc.cloud/routerinterface to be removed
