apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata: {name: kuttl-volumetype-update}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success, observedGeneration: 2}]
  resource: {name: kuttl-volumetype-update-renamed, description: Changed, isPublic: false}
