apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata: {name: lost}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource:
    content:
      diskFormat: raw
      download: {url: '{{ env "KEELSON_IMAGE_URL" }}'}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata: {name: small}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {vcpus: 1, ram: 256, disk: 1}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata: {name: jumbo}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata: {name: jumbo}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {networkRef: jumbo, ipVersion: 4, cidr: 10.0.0.0/24}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata: {name: vm}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {networkRef: jumbo, addresses: [{subnetRef: jumbo}]}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata: {name: vm}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {imageRef: lost, flavorRef: small, ports: [{portRef: vm}]}
