# For each cloud's example: what it has to come to, and how it is edited.
#
# resources   How many it adds to each collection of the cloud's state, or to a field there. To the rest it adds none.
# uses        Collections whose resources are there already, and which it changes until it is deleted.
# edits       Merge patches for its objects. Null deletes one.
# edited      What differs from `resources` afterwards.
# shows       Text that the cloud's state has only once the edits are made.
# secondCopy  Patches with which a second copy fits beside the first. Absent where the cloud's names are unique.
openstack:
  resources:
    networks: 1
    subnets: 1
    routers: 1
    # The servers', the router's two, and the floating IP's.
    ports: 6
    floatingips: 1
    security_groups: 1
    security_group_rules: 2
    images: 1
    flavors: 1
    server_groups: 1
    servers: 3
    volumes: 3
  edits:
    Network/demo: {spec: {resource: {description: edited-network, tags: [tagged-network]}}}
    Subnet/demo: {spec: {resource: {dnsNameservers: [192.0.2.53]}}}
    Router/demo: {spec: {resource: {description: edited-router}}}
    Port/demo-2: {spec: {resource: {name: renamed-port}}}
    FloatingIP/demo: {spec: {resource: {description: edited-address}}}
    Image/demo: {spec: {resource: {tags: [tagged-image]}}}
    Server/demo-1: {spec: {resource: {name: renamed-server, metadata: [{key: role, value: edited-server}]}}}
    SecurityGroup/demo:
      spec:
        resource:
          rules:
            - {direction: ingress, ethertype: IPv4, protocol: tcp, description: new-rule, portRange: {min: 443, max: 443}}
            - {direction: egress, ethertype: IPv4}
  shows:
    [edited-network, tagged-network, 192.0.2.53, edited-router, renamed-port, edited-address, tagged-image,
     renamed-server, edited-server, new-rule]
  secondCopy:
    Flavor/demo: {spec: {resource: {name: second}}}

pcd:
  resources:
    volume_types: 1
    blueprints: 1
    hostconfigs: 1
    clusters: 1
    hosts/hostconfig_id: 1
    hosts/roles: 3
    networks: 1
    subnets: 1
    ports: 1
    security_groups: 1
    security_group_rules: 2
    images: 1
    flavors: 1
    # The image library keeps the image in one.
    volumes: 2
    volumes/attachments: 1
    servers: 1
  uses: [hosts]
  edits:
    ClusterBlueprint/region: {spec: {resource: {dnsDomainName: edited.example.test.}}}
    HostConfig/two-nic: {spec: {resource: {gpuPCI: ["0000:3b:00.0"]}}}
    HostCluster/compute: {spec: {resource: {cpu: {mode: custom, model: edited-cpu}}}}
    Volume/demo: {spec: {resource: {description: edited-volume}}}
    Server/demo: {spec: {resource: {tags: [tagged-server], volumes: null}}}
  edited: {volumes/attachments: 0}
  shows: [edited.example.test., "0000:3b:00.0", edited-cpu, edited-volume, tagged-server]

oxide:
  resources:
    instances: 5
    network_interfaces: 5
    # A boot disk each, and the workers' data disks.
    disks: 7
    floating_ips: 1
    floating_ips/instance_id: 1
    anti_affinity_groups: 1
    vpc_firewall_rules: 1
  edits:
    OxideCluster/demo: {spec: {apiServerFirewallRule: {allowedCIDRs: [198.51.100.0/24]}}}
    OxideMachine/demo-control-plane-0: null
  edited: {instances: 4, network_interfaces: 4, disks: 6}
  shows: [198.51.100.0/24]
  secondCopy: {}

ovirt:
  resources:
    vms: 1
    vms/nics: 1
    vms/host: 1
    # The template's, and the data disk.
    disks: 2
    vms/disk_attachments: 2
  edits:
    Vm/demo: {spec: {resource: {comment: edited-vm, cpu: {sockets: 4}}}}
    Disk/demo-data: {spec: {resource: {description: edited-disk, sizeGiB: 30}}}
    Nic/demo-nic1: {spec: {resource: {name: renamed-nic}}}
  shows: [edited-vm, edited-disk, "32212254720", renamed-nic]
