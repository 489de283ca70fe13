apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata: {name: kuttl-volumetype-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-volumetype-full-named
    description: Every field
    isPublic: false
    extraSpecs: [{name: volume_backend_name, value: lvmdriver-1}]
