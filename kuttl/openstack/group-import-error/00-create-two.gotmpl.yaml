# The name is in two domains.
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
kind: Group
metadata: {name: twin-1}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {name: {{ .Namespace }}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Group
metadata: {name: twin-2}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {name: {{ .Namespace }}, domainRef: {{ .Namespace }}}
