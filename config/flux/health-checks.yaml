# Written by 'make generate'.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: any
spec:
  healthCheckExprs:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: OxideCluster
      current: "status.conditions.exists(c, c.type == 'Ready' && c.observedGeneration == metadata.generation && c.status == 'True')"
      failed: "status.conditions.exists(c, c.type == 'Ready' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError', 'InstanceDeleted', 'BootstrapDataTooLarge'])"
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: OxideMachine
      current: "status.conditions.exists(c, c.type == 'Ready' && c.observedGeneration == metadata.generation && c.status == 'True')"
      failed: "status.conditions.exists(c, c.type == 'Ready' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError', 'InstanceDeleted', 'BootstrapDataTooLarge'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: AddressScope
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: ApplicationCredential
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Domain
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Endpoint
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Flavor
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: FloatingIP
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Group
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Image
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: KeyPair
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Network
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Port
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Project
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: RoleAssignment
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Role
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: RouterInterface
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Router
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: SecurityGroup
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: ServerGroup
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Server
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Service
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: ShareNetwork
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Subnet
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Trunk
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: User
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: Volume
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: openstack.k-orc.cloud/v1alpha1
      kind: VolumeType
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: ovirt.keelson.dev/v1alpha1
      kind: AffinityGroupMember
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: ovirt.keelson.dev/v1alpha1
      kind: AffinityGroup
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: ovirt.keelson.dev/v1alpha1
      kind: DiskAttachment
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: ovirt.keelson.dev/v1alpha1
      kind: Disk
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: ovirt.keelson.dev/v1alpha1
      kind: Nic
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: ovirt.keelson.dev/v1alpha1
      kind: TagAssignment
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: ovirt.keelson.dev/v1alpha1
      kind: Tag
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: ovirt.keelson.dev/v1alpha1
      kind: Template
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: ovirt.keelson.dev/v1alpha1
      kind: Vm
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: ovirt.keelson.dev/v1alpha1
      kind: VmStart
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: pcd.keelson.dev/v1alpha1
      kind: ClusterBlueprint
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: pcd.keelson.dev/v1alpha1
      kind: HostClusterRole
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: pcd.keelson.dev/v1alpha1
      kind: HostCluster
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: pcd.keelson.dev/v1alpha1
      kind: HostConfigAssignment
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: pcd.keelson.dev/v1alpha1
      kind: HostConfig
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: pcd.keelson.dev/v1alpha1
      kind: HostRole
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
    - apiVersion: pcd.keelson.dev/v1alpha1
      kind: Host
      current: "status.conditions.exists(c, c.type == 'Available' && c.observedGeneration == metadata.generation && c.status == 'True') && status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason == 'Success')"
      failed: "status.conditions.exists(c, c.type == 'Progressing' && c.observedGeneration == metadata.generation && c.reason in ['InvalidConfiguration', 'UnrecoverableError'])"
