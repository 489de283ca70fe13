# Access rules outlive their credential, so this one gets a user of its own.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
---
apiVersion: v1
kind: Secret
metadata: {name: password}
stringData: {password: first-password}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {passwordRef: password}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Role
metadata: {name: member}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {name: member}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RoleAssignment
metadata: {name: {{ .Namespace }}}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {roleRef: member, userRef: {{ .Namespace }}, projectRef: {{ .Namespace }}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Role
metadata: {name: reader}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {name: reader}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Service
metadata: {name: compute}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import: {filter: {type: compute}}
