# Written by 'make generate'.
openstack:
  kinds:
    openstack.k-orc.cloud:
    - addressscopes
    - applicationcredentials
    - domains
    - endpoints
    - flavors
    - floatingips
    - groups
    - images
    - keypairs
    - networks
    - ports
    - projects
    - roleassignments
    - roles
    - routerinterfaces
    - routers
    - securitygroups
    - servergroups
    - servers
    - services
    - sharenetworks
    - subnets
    - trunks
    - users
    - volumes
    - volumetypes
  rules:
  - apiGroups:
    - openstack.k-orc.cloud
    resources:
    - routerinterfaces
    verbs:
    - create
    - delete
  - apiGroups:
    - openstack.k-orc.cloud
    resources:
    - addressscopes
    - applicationcredentials
    - domains
    - endpoints
    - flavors
    - floatingips
    - groups
    - images
    - keypairs
    - networks
    - ports
    - projects
    - roleassignments
    - roles
    - routerinterfaces
    - routers
    - securitygroups
    - servergroups
    - servers
    - services
    - sharenetworks
    - subnets
    - trunks
    - users
    - volumes
    - volumetypes
    verbs:
    - list
    - watch
    - patch
  - apiGroups:
    - openstack.k-orc.cloud
    resources:
    - addressscopes/status
    - applicationcredentials/status
    - domains/status
    - endpoints/status
    - flavors/status
    - floatingips/status
    - groups/status
    - images/status
    - keypairs/status
    - networks/status
    - ports/status
    - projects/status
    - roleassignments/status
    - roles/status
    - routerinterfaces/status
    - routers/status
    - securitygroups/status
    - servergroups/status
    - servers/status
    - services/status
    - sharenetworks/status
    - subnets/status
    - trunks/status
    - users/status
    - volumes/status
    - volumetypes/status
    verbs:
    - patch
  - apiGroups:
    - openstack.k-orc.cloud
    resources:
    - subnets/finalizers
    verbs:
    - update
ovirt:
  kinds:
    ovirt.keelson.dev:
    - affinitygroupmembers
    - affinitygroups
    - diskattachments
    - disks
    - nics
    - tagassignments
    - tags
    - templates
    - vms
    - vmstarts
  rules:
  - apiGroups:
    - ovirt.keelson.dev
    resources:
    - affinitygroupmembers
    - affinitygroups
    - diskattachments
    - disks
    - nics
    - tagassignments
    - tags
    - templates
    - vms
    - vmstarts
    verbs:
    - list
    - watch
    - patch
  - apiGroups:
    - ovirt.keelson.dev
    resources:
    - affinitygroupmembers/status
    - affinitygroups/status
    - diskattachments/status
    - disks/status
    - nics/status
    - tagassignments/status
    - tags/status
    - templates/status
    - vms/status
    - vmstarts/status
    verbs:
    - patch
oxide:
  kinds:
    infrastructure.cluster.x-k8s.io:
    - oxideclusters
    - oxideclustertemplates
    - oxidemachines
    - oxidemachinetemplates
  rules:
  - apiGroups:
    - cluster.x-k8s.io
    resources:
    - clusters
    - machines
    verbs:
    - list
    - watch
  - apiGroups:
    - infrastructure.cluster.x-k8s.io
    resources:
    - oxideclusters
    - oxideclustertemplates
    - oxidemachines
    - oxidemachinetemplates
    verbs:
    - list
    - watch
    - patch
  - apiGroups:
    - infrastructure.cluster.x-k8s.io
    resources:
    - oxideclusters/status
    - oxideclustertemplates/status
    - oxidemachines/status
    - oxidemachinetemplates/status
    verbs:
    - patch
pcd:
  kinds:
    pcd.keelson.dev:
    - clusterblueprints
    - hostclusterroles
    - hostclusters
    - hostconfigassignments
    - hostconfigs
    - hostroles
    - hosts
  rules:
  - apiGroups:
    - pcd.keelson.dev
    resources:
    - clusterblueprints
    - hostclusterroles
    - hostclusters
    - hostconfigassignments
    - hostconfigs
    - hostroles
    - hosts
    verbs:
    - list
    - watch
    - patch
  - apiGroups:
    - pcd.keelson.dev
    resources:
    - clusterblueprints/status
    - hostclusterroles/status
    - hostclusters/status
    - hostconfigassignments/status
    - hostconfigs/status
    - hostroles/status
    - hosts/status
    verbs:
    - patch
