# Objects of every kind, with only such fields as ORC has. All use the cloud `openstack-admin`.

# What the subjects refer to. `guards` are the kinds whose finalizer the object has to bear, besides its own.
supports:
  Network/public: {import: {filter: {name: public}}, guards: floatingip router}
  Network/base: {resource: {}, guards: port sharenetwork subnet}
  Router/base: {resource: {externalGateways: [{networkRef: public}]}, guards: routerinterface subnet}
  Subnet/base: {resource: {networkRef: base, ipVersion: 4, cidr: 10.1.0.0/24, routerRef: base}, guards: port routerinterface}
  Subnet/loose: {resource: {networkRef: base, ipVersion: 4, cidr: 10.2.0.0/24}, guards: routerinterface sharenetwork}
  SecurityGroup/base:
    resource: {rules: [{direction: ingress, ethertype: IPv4, protocol: tcp, portRange: {min: 22, max: 22}}]}
    guards: port
  Port/server: {resource: {networkRef: base, addresses: [{subnetRef: base}], securityGroupRefs: [base]}, guards: server}
  Port/parent: {resource: {networkRef: base}, guards: trunk}
  Port/child: {resource: {networkRef: base}, guards: trunk-subport}
  Image/blank: {import: {filter: {name: blank}}, guards: server}
  Flavor/tiny: {import: {filter: {name: m1.tiny}}}
  ServerGroup/base: {resource: {policy: soft-affinity}}
  KeyPair/base: {resource: {publicKey: &key ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHAgeXoOVyQAMN9VQmFbtl1xZGRcaD0MIAhCaymIA4k6 test}}
  VolumeType/base: {resource: {}, guards: volume}
  Domain/default: {import: {filter: {name: Default}}, guards: group project user}
  Project/demo: {import: {filter: {name: demo, domainRef: default}}, guards: roleassignment securitygroup user}
  User/admin: {import: {filter: {name: admin}}, guards: applicationcredential}
  Role/member: {import: {filter: {name: member}}, guards: applicationcredential roleassignment}
  Group/base: {resource: {}, guards: roleassignment}
  Service/base: {resource: {type: base}, guards: applicationcredential endpoint}

# One object named `it` for each kind. Nothing refers to it.
#
#   resource  `spec.resource`, or `spec` where that is the whole spec
#   shows     Exactly the fields of `status.resource`, empty or not
#   path      The resource in the cloud. `{id}` is its ID, and `{Kind/name}` that of a support.
#   edit      A change to `spec.resource` that has to reach the cloud, or `none` if nothing can change
#   drift     A call that changes the resource, as [method, what follows the path, body], or `none` likewise
#   remove    The call that deletes the resource, as [method, path, body], unless that is a DELETE of its path
subjects:
  AddressScope:
    resource: {ipVersion: 4}
    shows: name projectID ipVersion shared
    path: /networking/v2.0/address-scopes/{id}
    edit: {name: edited}
    drift: [PUT, "", {address_scope: {name: drifted}}]
  ApplicationCredential:
    resource: {userRef: admin, secretRef: value, roleRefs: [member], accessRules: [{serviceRef: base, method: GET, path: /}]}
    shows: name projectID unrestricted roles accessRules
    path: /identity/v3/users/{User/admin}/application_credentials/{id}
    edit: none
    drift: none
  Domain:
    resource: {enabled: false}
    shows: name enabled
    path: /identity/v3/domains/{id}
    edit: &describe {description: edited}
    drift: [PATCH, "", {domain: &drifted {name: drifted, description: drifted}}]
  Endpoint:
    resource: {serviceRef: base, interface: internal, url: "http://base.test/"}
    shows: serviceID interface url enabled
    path: /identity/v3/endpoints/{id}
    edit: {url: "http://edited.test/"}
    drift: [PATCH, "", {endpoint: {url: "http://drifted.test/", interface: admin}}]
  Flavor:
    resource: {ram: 64, vcpus: 1, disk: 0}
    shows: name ram vcpus disk isPublic
    path: /compute/v2.1/flavors/{id}
    edit: {extraSpecs: [{name: edited, value: "yes"}]}
    drift: [POST, /os-extra_specs, {extra_specs: {drifted: "yes"}}]
  FloatingIP:
    resource: {floatingNetworkRef: public, floatingIP: 172.24.4.200}
    shows: floatingNetworkID floatingIP fixedIP portID routerID projectID tenantID status revisionNumber createdAt updatedAt
    path: /networking/v2.0/floatingips/{id}
    edit: *describe
    drift: [PUT, "", {floatingip: {description: drifted}}]
  Group:
    resource: {domainRef: default}
    shows: name domainID
    path: /identity/v3/groups/{id}
    edit: *describe
    drift: [PATCH, "", {group: *drifted}]
  Image:
    resource: {content: {diskFormat: raw, download: {url: "${KEELSON_IMAGE_URL}"}}}
    shows: name status protected visibility sizeB hash
    path: /image/v2/images/{id}
    edit: {tags: [edited]}
    drift: [PUT, /tags/drifted, null]
  KeyPair:
    resource: {publicKey: *key}
    shows: name fingerprint publicKey type
    path: /compute/v2.1/os-keypairs/{id}
    edit: none
    drift: none
  Network:
    resource: {}
    shows: name projectID status adminStateUp external shared mtu portSecurityEnabled provider revisionNumber createdAt updatedAt
    path: /networking/v2.0/networks/{id}
    edit: *describe
    drift: [PUT, "", {network: {<<: *drifted, admin_state_up: false, shared: true}}]
  Port:
    resource: {networkRef: base}
    shows: >-
      name networkID projectID status adminStateUp macAddress vnicType hostID portSecurityEnabled revisionNumber
      propagateUplinkStatus createdAt updatedAt
    path: /networking/v2.0/ports/{id}
    edit: *describe
    drift: [PUT, "", {port: {<<: *drifted, admin_state_up: false, allowed_address_pairs: [{ip_address: 10.9.0.1}]}}]
  Project:
    resource: {domainRef: default}
    shows: name domainID enabled
    path: /identity/v3/projects/{id}
    edit: *describe
    drift: [PATCH, "", {project: {<<: *drifted, enabled: false, tags: [drifted]}}]
  Role:
    resource: {}
    shows: name domainID
    path: /identity/v3/roles/{id}
    edit: *describe
    drift: [PATCH, "", {role: *drifted}]
  RoleAssignment:
    resource: {roleRef: member, groupRef: base, projectRef: demo}
    shows: roleID groupID projectID
    path: /identity/v3/projects/{Project/demo}/groups/{Group/base}/roles/{Role/member}
    edit: none
    drift: none
  Router:
    resource: {}
    shows: name projectID status adminStateUp
    path: /networking/v2.0/routers/{id}
    edit: *describe
    drift: [PUT, "", {router: {<<: *drifted, admin_state_up: false}}]
  RouterInterface:
    spec: {type: Subnet, routerRef: base, subnetRef: loose}
    shows: ""
    path: /networking/v2.0/ports/{id}
    edit: none
    drift: none
    remove: [PUT, "/networking/v2.0/routers/{Router/base}/remove_router_interface", {port_id: "{id}"}]
  SecurityGroup:
    resource: {projectRef: demo}
    shows: name projectID stateful createdAt updatedAt
    path: /networking/v2.0/security-groups/{id}
    edit: {rules: [{direction: egress, ethertype: IPv4}]}
    drift: [PUT, /tags, {tags: [drifted]}]
  Server:
    resource:
      flavorRef: tiny
      imageRef: blank
      ports: [{portRef: server}]
      keypairRef: base
      userData: {secretRef: value}
      schedulerHints: {serverGroupRef: base}
    shows: name status hostID availabilityZone configDrive imageID serverGroups interfaces
    path: /compute/v2.1/servers/{id}
    edit: {metadata: [{key: edited, value: "yes"}]}
    drift: [PUT, /metadata, {metadata: {drifted: "yes"}}]
  ServerGroup:
    resource: {policy: affinity}
    shows: name policy projectID userID rules
    path: /compute/v2.1/os-server-groups/{id}
    edit: none
    drift: none
  Service:
    resource: {type: it}
    shows: name type enabled
    path: /identity/v3/services/{id}
    edit: *describe
    drift: [PATCH, "", {service: {<<: *drifted, type: drifted, enabled: false}}]
  ShareNetwork:
    resource: {networkRef: base, subnetRef: loose}
    shows: name projectID neutronNetID neutronSubnetID cidr createdAt
    path: /share/v2/share-networks/{id}
    edit: *describe
    drift: [PUT, "", {share_network: *drifted}]
  Subnet:
    resource: {networkRef: base, ipVersion: 4, cidr: 10.3.0.0/24}
    shows: name networkID projectID cidr ipVersion gatewayIP enableDHCP dnsPublishFixedIP revisionNumber allocationPools
    path: /networking/v2.0/subnets/{id}
    edit: *describe
    drift: [PUT, "", {subnet: {<<: *drifted, enable_dhcp: false, dns_nameservers: [10.9.0.1]}}]
  Trunk:
    resource: {portRef: parent, subports: [{portRef: child, segmentationType: vlan, segmentationID: 7}]}
    shows: name portID projectID tenantID status adminStateUp revisionNumber createdAt updatedAt subports
    path: /networking/v2.0/trunks/{id}
    edit: *describe
    drift: [PUT, "", {trunk: {name: drifted, admin_state_up: false}}]
  User:
    resource: {domainRef: default, defaultProjectRef: demo, passwordRef: value}
    shows: name domainID enabled defaultProjectID appliedPasswordRef
    path: /identity/v3/users/{id}
    edit: *describe
    drift: [PATCH, "", {user: {<<: *drifted, enabled: false}}]
  Volume:
    resource: {size: 1, volumeTypeRef: base, imageRef: blank}
    shows: >-
      name size status volumeType userID encrypted multiattach bootable createdAt updatedAt availabilityZone imageID host
      tenantID
    path: /volume/v3/volumes/{id}
    edit: *describe
    drift: [PUT, "", {volume: *drifted}]
  VolumeType:
    resource: {}
    shows: name isPublic
    path: /volume/v3/types/{id}
    edit: *describe
    drift: [PUT, "", {volume_type: {<<: *drifted, is_public: false}}]
