apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: private}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: "True", message: Waiting for finalizer openstack.k-orc.cloud/port to be removed}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: private}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: "True", message: Waiting for finalizer openstack.k-orc.cloud/port to be removed}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-port-dependency}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: "True", message: Waiting for finalizer openstack.k-orc.cloud/port to be removed}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: alt-demo}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: "True", message: Waiting for finalizer openstack.k-orc.cloud/port to be removed}
