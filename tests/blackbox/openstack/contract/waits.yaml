# An object whose references are all missing, and what it has to wait for, in order.
- {kind: Network, resource: {projectRef: p}, waits: Project/p}
- {kind: Network, filter: {projectRef: p}, waits: Project/p}
- kind: Subnet
  resource: {projectRef: p, routerRef: r, networkRef: net, ipVersion: 4, cidr: 10.0.0.0/24}
  waits: Network/net Router/r Project/p
- {kind: Subnet, filter: {projectRef: p, networkRef: net}, waits: Network/net Project/p}
- {kind: Router, resource: {projectRef: p, externalGateways: [{networkRef: net}]}, waits: Network/net Project/p}
- {kind: Router, filter: {projectRef: p}, waits: Project/p}
- kind: Port
  resource:
    hostID: {serverRef: s}
    projectRef: p
    securityGroupRefs: [b, a]
    addresses: [{subnetRef: b}, {subnetRef: a}]
    networkRef: net
  waits: Network/net Subnet/b Subnet/a SecurityGroup/b SecurityGroup/a Project/p Server/s
- {kind: Port, filter: {projectRef: p, networkRef: net}, waits: Network/net Project/p}
- {kind: SecurityGroup, resource: {projectRef: p}, waits: Project/p}
- {kind: SecurityGroup, filter: {projectRef: p}, waits: Project/p}
- {kind: FloatingIP, resource: {projectRef: p, portRef: a, floatingNetworkRef: net}, waits: Network/net Port/a Project/p}
- {kind: FloatingIP, resource: {projectRef: p, portRef: a, floatingSubnetRef: s}, waits: Subnet/s Port/a Project/p}
- {kind: FloatingIP, filter: {projectRef: p, portRef: a, floatingNetworkRef: net}, waits: Network/net Port/a Project/p}
- kind: Server
  resource:
    volumes: [{volumeRef: only-after-creation}]
    userData: {secretRef: u}
    keypairRef: k
    schedulerHints: {sameHostServerRefs: [a], differentHostServerRefs: [b], serverGroupRef: g}
    ports: [{portRef: b}, {portRef: a}]
    flavorRef: f
    bootVolume: {volumeRef: v}
  waits: Volume/v Flavor/f Port/b Port/a ServerGroup/g Server/b Server/a KeyPair/k Secret/u
- {kind: Server, resource: {serverGroupRef: g, ports: [], flavorRef: f, imageRef: i}, waits: Image/i Flavor/f ServerGroup/g}
- {kind: Volume, resource: {size: 1, imageRef: i, volumeTypeRef: t}, waits: VolumeType/t Image/i}
- {kind: Project, resource: {domainRef: d}, waits: Domain/d}
- {kind: Project, filter: {domainRef: d}, waits: Domain/d}
- {kind: AddressScope, resource: {projectRef: p, ipVersion: 4}, waits: Project/p}
- {kind: AddressScope, filter: {projectRef: p}, waits: Project/p}
- kind: Trunk
  resource: {subports: [{portRef: a, segmentationType: vlan, segmentationID: 1}], projectRef: p, portRef: b}
  waits: Port/b Project/p Port/a
- {kind: Trunk, filter: {projectRef: p, portRef: a}, waits: Port/a Project/p}
- {kind: ShareNetwork, resource: {subnetRef: s, networkRef: net}, waits: Network/net Subnet/s}
- {kind: Group, resource: {domainRef: d}, waits: Domain/d}
- {kind: Group, filter: {domainRef: d}, waits: Domain/d}
- {kind: Role, resource: {domainRef: d}, waits: Domain/d}
- {kind: Role, filter: {domainRef: d}, waits: Domain/d}
- {kind: User, resource: {passwordRef: s, defaultProjectRef: p, domainRef: d}, waits: Domain/d Project/p Secret/s}
- {kind: User, filter: {domainRef: d}, waits: Domain/d}
- {kind: Endpoint, resource: {serviceRef: s, interface: public, url: "http://a.test/"}, waits: Service/s}
- {kind: Endpoint, filter: {serviceRef: s}, waits: Service/s}
- {kind: RoleAssignment, resource: {projectRef: p, userRef: u, roleRef: r}, waits: Role/r User/u Project/p}
- {kind: RoleAssignment, filter: {domainRef: d, groupRef: g, roleRef: r}, waits: Role/r Group/g Domain/d}
- kind: ApplicationCredential
  resource: {secretRef: s, accessRules: [{serviceRef: a, method: GET, path: /}], roleRefs: [b, a], userRef: u}
  waits: User/u Role/b Role/a Service/a Secret/s
- {kind: ApplicationCredential, filter: {userRef: u, name: a}, waits: User/u}
