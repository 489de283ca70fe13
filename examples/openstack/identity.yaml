# A project with a user who is a member of it. Give the user a password, and change it in the same Secret later:
#
#   kubectl create secret generic alice --from-file=password
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Project
metadata:
  name: research
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: User
metadata:
  name: alice
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource:
    defaultProjectRef: research
    passwordRef: alice
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Role
metadata:
  name: member
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  managementPolicy: unmanaged
  import:
    filter: {name: member}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RoleAssignment
metadata:
  name: alice-in-research
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {roleRef: member, userRef: alice, projectRef: research}
