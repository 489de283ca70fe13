apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-twin-1}
status:
  conditions:
    - {type: Downloading, status: "False", message: Data saved}
    - {type: Available, status: "True"}
    - {type: Progressing, reason: Success}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: kuttl-image-twin-2}
status:
  conditions:
    - {type: Downloading, status: "False", message: Data saved}
    - {type: Available, status: "True"}
    - {type: Progressing, reason: Success}
