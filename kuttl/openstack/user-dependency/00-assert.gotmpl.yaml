apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: {{ .Namespace }}}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for Domain/{{ .Namespace }} to be created
        Waiting for Project/{{ .Namespace }} to be created
        Waiting for Secret/password to be created
