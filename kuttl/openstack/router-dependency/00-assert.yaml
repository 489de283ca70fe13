apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: kuttl-router-dependency}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for Network/public to be created
        Waiting for Project/alt-demo to be created
