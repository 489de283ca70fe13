apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-update}
status:
  conditions:
    - {type: Downloading, status: "False", message: Data saved}
    - {type: Available, status: "True"}
    - {type: Progressing, reason: Success}
