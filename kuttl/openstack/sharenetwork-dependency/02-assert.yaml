apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: public}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "True"
      message: Waiting for finalizer openstack.k-orc.cloud/sharenetwork to be removed
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: private}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "True"
      message: Waiting for finalizer openstack.k-orc.cloud/sharenetwork to be removed
