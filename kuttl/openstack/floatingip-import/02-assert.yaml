apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata: {name: by-id}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {description: kuttl-floatingip-import}
