apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ApplicationCredential
metadata: {name: {{ .Namespace }}}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for User/{{ .Namespace }} to be created
        Waiting for Role/{{ .Namespace }} to be created
        Waiting for Secret/credential to be created
