# The domain is disabled so that it can be deleted.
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
metadata: {name: twin-1}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {domainRef: {{ .Namespace }}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Role
metadata: {name: twin-2}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {domainRef: {{ .Namespace }}}
