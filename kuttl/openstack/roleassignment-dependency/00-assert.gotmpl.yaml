apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RoleAssignment
metadata: {name: {{ .Namespace }}}
status:
  conditions:
    - {type: Available, status: "False"}
    - type: Progressing
      status: "True"
      message: |-
        Waiting for Role/{{ .Namespace }} to be created
        Waiting for User/{{ .Namespace }} to be created
        Waiting for Project/{{ .Namespace }} to be created
