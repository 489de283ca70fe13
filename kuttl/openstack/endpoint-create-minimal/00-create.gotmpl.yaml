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
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {serviceRef: {{ .Namespace }}, interface: public, url: "https://kuttl.example.test/v1"}
