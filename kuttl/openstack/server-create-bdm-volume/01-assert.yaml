apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-server-bdm-volume}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: available}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-server-boot-volume}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: available}
---
apiVersion: kuttl.dev/v1beta1
kind: TestAssert
resourceRefs:
  - {ref: volume, apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Volume, name: kuttl-server-bdm-volume}
assertAll:
  - celExpr: "!has(volume.status.resource.attachments)"
