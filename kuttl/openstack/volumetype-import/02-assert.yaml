apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata: {name: by-id}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {name: kuttl-volumetype-import}
