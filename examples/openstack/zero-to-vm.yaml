# From an empty project to three servers on three hypervisors, each booted from its own volume.
#
# Every object comes before the ones it needs, to show that order does not matter. Deleting the namespace
# removes all of it. It takes a Secret named openstack-clouds with a clouds.yaml, and a raw image's URL:
#
#   envsubst < zero-to-vm.yaml | kubectl apply -f -
#   kubectl get openstack
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: FloatingIP
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    floatingNetworkRef: public
    portRef: demo-1
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata:
  name: demo-1
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    flavorRef: demo
    ports: [{portRef: demo-1}]
    schedulerHints: {serverGroupRef: demo}
    blockDevices:
      - sourceType: image
        imageRef: demo
        destinationType: volume
        volumeSizeGiB: 1
        bootIndex: 0
        deleteOnTermination: true
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata:
  name: demo-2
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    flavorRef: demo
    ports: [{portRef: demo-2}]
    schedulerHints: {serverGroupRef: demo}
    blockDevices:
      - sourceType: image
        imageRef: demo
        destinationType: volume
        volumeSizeGiB: 1
        bootIndex: 0
        deleteOnTermination: true
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata:
  name: demo-3
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    flavorRef: demo
    ports: [{portRef: demo-3}]
    schedulerHints: {serverGroupRef: demo}
    blockDevices:
      - sourceType: image
        imageRef: demo
        destinationType: volume
        volumeSizeGiB: 1
        bootIndex: 0
        deleteOnTermination: true
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata:
  name: demo-1
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: demo
    addresses: [{subnetRef: demo}]
    securityGroupRefs: [demo]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata:
  name: demo-2
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: demo
    addresses: [{subnetRef: demo}]
    securityGroupRefs: [demo]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata:
  name: demo-3
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: demo
    addresses: [{subnetRef: demo}]
    securityGroupRefs: [demo]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: ServerGroup
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    policy: anti-affinity
---
# Only an administrator can create a flavor. Anyone can import one: see import.yaml.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack-admin}
  resource: {vcpus: 1, ram: 256, disk: 1}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    content:
      diskFormat: raw
      download:
        url: ${KEELSON_IMAGE_URL}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    # The complete set: Neutron's default egress rules are not kept.
    rules:
      - {direction: ingress, ethertype: IPv4, protocol: tcp, portRange: {min: 22, max: 22}}
      - {direction: egress, ethertype: IPv4}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    networkRef: demo
    routerRef: demo
    ipVersion: 4
    cidr: 10.200.0.0/24
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Router
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource:
    externalGateways: [{networkRef: public}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  resource: {}
---
# The cloud's external network is only looked up, and stays when this object goes.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata:
  name: public
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  managementPolicy: unmanaged
  import:
    filter: {name: public, external: true}
