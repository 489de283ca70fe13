# The filter waits: one candidate has a longer URL, and the other has another interface.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Service
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {type: {{ .Namespace }}, enabled: false}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: longer}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {serviceRef: {{ .Namespace }}, interface: public, url: "https://kuttl.example.test/v10"}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: internal}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {serviceRef: {{ .Namespace }}, interface: internal, url: "https://kuttl.example.test/v1"}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Endpoint
metadata: {name: by-filter}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {serviceRef: {{ .Namespace }}, interface: public, url: "https://kuttl.example.test/v1"}}
