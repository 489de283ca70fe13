# From an empty PCD region to a running server with a volume, in one apply.
#
# It takes an authorised host, a Secret named openstack-clouds whose clouds.yaml has an administrator's cloud `pcd`,
# and a raw image's URL. Put in your own hostname, interfaces, NFS export and VLAN. Then:
#
#   envsubst < zero-to-vm.yaml | kubectl apply -f -
#   kubectl get pcd,openstack
#   kubectl delete -f zero-to-vm.yaml    # Leaves the region empty again.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: VolumeType
metadata:
  name: bulk
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource:
    # A first-level key of the blueprint's storageBackends.
    extraSpecs: [{name: volume_backend_name, value: filer}]
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: ClusterBlueprint
metadata:
  name: region
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  # Without this, the blueprint outlives its object.
  managedOptions: {onDelete: delete}
  resource:
    dnsDomainName: vms.example.test.
    virtualNetworking: {enabled: true, underlayType: geneve, vnidRange: "3000:3999"}
    imageLibraryVolumeTypeRef: bulk
    imageLibrarySharedStorage: true
    vmStorage: /opt/data/instances
    storageBackends:
      filer:
        filer-a:
          driver: NFS
          # A driver's password goes in configFrom, which reads it from a Secret.
          config:
            nfs_mount_points: 192.0.2.20:/export/volumes
            nfs_snapshot_support: true
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: Host
metadata:
  name: kvm1
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  import:
    filter: {hostname: kvm1.example.test}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfig
metadata:
  name: two-nic
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource:
    blueprintRef: region
    mgmtInterface: eno1
    vmConsoleInterface: eno1
    hostLivenessInterface: eno1
    imagelibInterface: eno1
    tunnelingInterface: eno2
    networkLabels: {physnet1: eno2}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostConfigAssignment
metadata:
  name: kvm1
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, hostConfigRef: two-nic}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostCluster
metadata:
  name: compute
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource:
    vmHighAvailability: {enabled: false}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata:
  name: kvm1-hypervisor
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: hypervisor, hostClusterRef: compute}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata:
  name: kvm1-image-library
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {hostRef: kvm1, role: image-library}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: HostClusterRole
metadata:
  name: kvm1-storage
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  # A backend here is a second-level key of the blueprint's storageBackends.
  resource: {hostRef: kvm1, role: persistent-storage, backends: [filer-a]}
---
# Neutron knows a physical network once a hypervisor with that label has converged.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  dependsOn:
    - {group: pcd.keelson.dev, kind: HostClusterRole, name: kvm1-hypervisor}
  resource:
    # PCD's default is 9000, which a 1500-byte interface drops in silence.
    mtu: 1500
    segments: [{networkType: vlan, physicalNetwork: physnet1, segmentationID: 210}]
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Subnet
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {networkRef: demo, ipVersion: 4, cidr: 198.51.100.0/24}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: SecurityGroup
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource:
    rules:
      - {direction: ingress, ethertype: IPv4, protocol: tcp, portRange: {min: 22, max: 22}}
      - {direction: egress, ethertype: IPv4}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Port
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource:
    networkRef: demo
    addresses: [{subnetRef: demo}]
    securityGroupRefs: [demo]
---
# This blueprint keeps images on volumes, so the library needs the storage role too.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Image
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  dependsOn:
    - {group: pcd.keelson.dev, kind: HostClusterRole, name: kvm1-image-library}
    - {group: pcd.keelson.dev, kind: HostClusterRole, name: kvm1-storage}
  resource:
    content:
      diskFormat: raw
      download:
        url: ${KEELSON_IMAGE_URL}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Flavor
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource: {vcpus: 1, ram: 256, disk: 1}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  dependsOn:
    - {group: pcd.keelson.dev, kind: HostClusterRole, name: kvm1-storage}
  resource: {size: 1, volumeTypeRef: bulk}
---
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Server
metadata:
  name: demo
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  dependsOn:
    - {group: pcd.keelson.dev, kind: HostClusterRole, name: kvm1-hypervisor}
  resource:
    imageRef: demo
    flavorRef: demo
    ports: [{portRef: demo}]
    volumes: [{volumeRef: demo}]
