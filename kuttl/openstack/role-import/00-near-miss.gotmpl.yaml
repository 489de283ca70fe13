# The filter waits: one candidate has a longer name, and the other is not in the domain.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Domain
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {enabled: false}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Role
metadata: {name: longer}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {name: {{ .Namespace }}-not, domainRef: {{ .Namespace }}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Role
metadata: {name: elsewhere}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {name: {{ .Namespace }}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Role
metadata: {name: by-filter}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {name: {{ .Namespace }}, domainRef: {{ .Namespace }}}}
