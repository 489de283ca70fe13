apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata: {name: kuttl-volume-dependency}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: "True", message: Waiting for finalizer openstack.k-orc.cloud/volume to be removed}
