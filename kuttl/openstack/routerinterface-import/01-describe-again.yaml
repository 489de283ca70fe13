# A second object finds the same attachment through an imported router and subnet.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata: {name: imported}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: kuttl-routerinterface-import}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: imported}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import: {filter: {name: kuttl-routerinterface-import}}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: RouterInterface
metadata: {name: second}
spec:
  type: Subnet
  routerRef: imported
  subnetRef: imported
