apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata: {name: kuttl-remote-web}
status:
  conditions:
    - {type: Available, status: "True"}
    - type: Progressing
      status: "True"
      message: Waiting for finalizer keelson.dev/remote-group to be removed
