apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: alt-demo}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "True"
      message: Waiting for finalizer openstack.k-orc.cloud/addressscope to be removed
