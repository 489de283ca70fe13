apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-volume-full}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource:
    name: kuttl-volume-full-named
    description: Every field
    size: 2
    availabilityZone: nova
    metadata: [{name: role, value: data}]
    volumeType: kuttl-volume-full
    bootable: true
    status: available
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: volume, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: kuttl-volume-full}
  - {ref: image, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Image, name: blank}
assertAll:
  - celExpr: volume.status.resource.imageID == image.status.id
