apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: blank}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: "True", message: Waiting for finalizer openstack.k-orc.cloud/server to be removed}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: kuttl-server-dependency}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: "True", message: Waiting for finalizer openstack.k-orc.cloud/server to be removed}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-server-dependency}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: "True", message: Waiting for finalizer openstack.k-orc.cloud/server to be removed}
