apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {name: demo}}
---
apiVersion: v1
kind: Secret
metadata: {name: credential}
stringData: {value: a-long-secret}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ApplicationCredential
metadata: {name: twin-1}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {userRef: {{ .Namespace }}, secretRef: credential, name: {{ .Namespace }}-1, description: {{ .Namespace }}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ApplicationCredential
metadata: {name: twin-2}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {userRef: {{ .Namespace }}, secretRef: credential, name: {{ .Namespace }}-2, description: {{ .Namespace }}}
