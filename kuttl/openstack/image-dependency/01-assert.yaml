apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-dependency}
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, reason: Success}
    - {type: Downloading, status: "False", message: Data saved}
