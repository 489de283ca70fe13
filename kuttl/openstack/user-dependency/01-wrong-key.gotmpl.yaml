apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {enabled: false}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {}
---
apiVersion: v1
kind: Secret
metadata: {name: password}
stringData: {passwd: first-password}
