apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-volume-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for VolumeType/kuttl-volume-dependency to be created
        Waiting for Image/blank to be created
