apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {name: demo}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Role
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {name: member}}
---
apiVersion: v1
kind: Secret
metadata: {name: credential}
stringData: {secret: a-long-secret}
