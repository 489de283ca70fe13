apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata: {name: kuttl-volumetype-dependency}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
