# An unmanaged object stands for a resource that something else owns. Other objects can refer to it, and
# Keelson never changes or deletes the resource.
#
# A filter has to match exactly one resource. With none the object waits; with several it fails.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata:
  name: small
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import:
    filter: {name: m1.small}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata:
  name: private
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import:
    filter: {name: private}
---
# A filter can name other objects. This one looks only in the network above.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata:
  name: private
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import:
    filter: {networkRef: private, ipVersion: 4}
---
# Where names repeat, give the ID.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata:
  name: databases
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import:
    id: 5d1f0c1e-7b0a-4c53-9f57-2f6f3a8e9b41
