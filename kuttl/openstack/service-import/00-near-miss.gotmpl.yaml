# The filter waits: one candidate has a longer name, and the other has another type.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Service
metadata: {name: longer}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {name: {{ .Namespace }}-not, type: {{ .Namespace }}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Service
metadata: {name: other-type}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {name: {{ .Namespace }}, type: {{ .Namespace }}-not}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Service
metadata: {name: by-filter}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {name: {{ .Namespace }}, type: {{ .Namespace }}}}
