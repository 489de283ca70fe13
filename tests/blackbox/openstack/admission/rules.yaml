# Cases for the CEL rules, by kind. Each gives fields of `spec.resource`, and other required fields are filled in.
#
#   accepted: [fields]                       The limits are tried on these too.
#   refused: {words of the message: [fields]}
#   updates: [{from: fields, accepted: …, refused: …}]

AddressScope:
  updates:
    - from: {shared: false}
      accepted: [{shared: true}]
    - from: {shared: true}
      refused: {"shared address scope can't be unshared": [{shared: false}]}

FloatingIP:
  accepted: [{floatingNetworkRef: a}, {floatingSubnetRef: a}]
  refused:
    Exactly one of 'floatingNetworkRef' or 'floatingSubnetRef' must be set:
      - {}
      - {floatingNetworkRef: a, floatingSubnetRef: a}
  updates:
    - from: &bound {floatingNetworkRef: a, portRef: a, fixedIP: 10.0.0.1}
      accepted: [*bound, {floatingNetworkRef: a}, {<<: *bound, portRef: b, fixedIP: 10.0.0.2, allowPortChange: true}]
      refused:
        portRef is immutable: [{<<: *bound, portRef: b}, {<<: *bound, portRef: b, allowPortChange: false}]
        fixedIP is immutable: [{<<: *bound, fixedIP: 10.0.0.2}]

Image:
  accepted: [{content: {diskFormat: raw, download: {url: "http://images.test/a"}}}]
  refused:
    resource.content must be specified: [{}]

Network:
  accepted:
    - {segments: [{networkType: vlan, segmentationID: 1}]}
    - {segments: [{networkType: flat}]}
  refused:
    a flat segment has no segmentationID: [{segments: [{networkType: flat, segmentationID: 1}]}]
  updates:
    # An optional field that is immutable can still be added and dropped, unless a rule of its own forbids that.
    - from: {}
      accepted: [{dnsDomain: example.test.}]
      refused: {segments is immutable: [{segments: [{networkType: flat}]}]}
    - from: {dnsDomain: example.test.}
      accepted: [{}]
    - from: {segments: [{networkType: flat}]}
      refused: {segments is immutable: [{}]}

Port:
  accepted:
    - {portSecurity: Enabled, securityGroupRefs: [a], allowedAddressPairs: [{ip: 10.0.0.1}]}
    - {portSecurity: Disabled}
    - {hostID: {id: a}}
    - {hostID: {serverRef: a}}
  refused:
    securityGroupRefs must be empty when portSecurity is set to Disabled:
      - {portSecurity: Disabled, securityGroupRefs: [a]}
      - {portSecurity: Disabled, securityGroupRefs: []}
    allowedAddressPairs must be empty when portSecurity is set to Disabled:
      - {portSecurity: Disabled, allowedAddressPairs: [{ip: 10.0.0.1}]}
      - {portSecurity: Disabled, allowedAddressPairs: []}
    exactly one of id or serverRef: [{hostID: {id: ""}}]
  updates:
    - from: {}
      accepted: [{portSecurity: Enabled}, {portSecurity: Disabled}, {macAddress: "fa:16:3e:00:00:01"}]
    - from: {portSecurity: Enabled}
      accepted: [{portSecurity: Disabled}]
      refused: {cannot be changed to Inherit: [{portSecurity: Inherit}, {}]}
    - from: {portSecurity: Disabled}
      accepted: [{portSecurity: Enabled}]
      refused: {cannot be changed to Inherit: [{portSecurity: Inherit}, {}]}

RoleAssignment:
  accepted: [{userRef: a, projectRef: a}, {groupRef: a, domainRef: a}]
  refused:
    exactly one of userRef and groupRef: [{projectRef: a}, {userRef: a, groupRef: a, projectRef: a}]
    exactly one of projectRef and domainRef: [{userRef: a}, {userRef: a, projectRef: a, domainRef: a}]

RouterInterface:
  accepted: [{subnetRef: a}]
  refused:
    subnetRef is required when type is 'Subnet': [{}]
  updates:
    - from: {subnetRef: a}
      refused: {subnetRef is immutable: [{}]}

SecurityGroup:
  accepted:
    - {rules: [{ethertype: IPv4}]}
    - {rules: [{ethertype: IPv4, protocol: tcp, portRange: {min: 256, max: 256}}]}
    - {rules: [{ethertype: IPv4, protocol: gre, portRange: {min: 300, max: 1}}]}
    - {rules: [{ethertype: IPv4, protocol: icmp, portRange: {min: 255, max: 0}}]}
    - {rules: [{ethertype: IPv6, protocol: icmpv6, portRange: {min: 0, max: 255}}]}
    - {rules: [{ethertype: IPv4, portRange: {min: 255, max: 255}}]}
  refused:
    portRange.max should be equal or greater than portRange.min:
      - {rules: [{ethertype: IPv4, protocol: tcp, portRange: {min: 2, max: 1}}]}
      - {rules: [{ethertype: IPv4, protocol: udp, portRange: {min: 2, max: 1}}]}
      - {rules: [{ethertype: IPv4, protocol: dccp, portRange: {min: 2, max: 1}}]}
      - {rules: [{ethertype: IPv4, protocol: sctp, portRange: {min: 2, max: 1}}]}
      - {rules: [{ethertype: IPv4, protocol: udplite, portRange: {min: 2, max: 1}}]}
      - {rules: [{ethertype: IPv4, portRange: {min: 2, max: 1}}]}
    remoteIPPrefix and remoteGroupRef are mutually exclusive:
      - {rules: [{ethertype: IPv4, remoteIPPrefix: 10.0.0.0/8, remoteGroupRef: a}]}
    must be between 0 and 255:
      - {rules: [{ethertype: IPv4, protocol: icmp, portRange: {min: 256, max: 0}}]}
      - {rules: [{ethertype: IPv6, protocol: icmpv6, portRange: {min: 0, max: 256}}]}
      - {rules: [{ethertype: IPv4, portRange: {min: 0, max: 256}}]}

Server:
  accepted:
    - {imageRef: i}
    - {bootVolume: {volumeRef: root}}
    - {imageRef: i, serverGroupRef: a, schedulerHints: {serverGroupRef: a}}
    - {blockDevices: [&new-root {sourceType: image, imageRef: i, volumeSizeGiB: 1, bootIndex: 0}]}
    - {blockDevices: [&root {sourceType: volume, volumeRef: root, bootIndex: 0}]}
    - {imageRef: i, blockDevices: [&blank {sourceType: blank, volumeSizeGiB: 1}]}
    - {imageRef: i, blockDevices: [{sourceType: image, imageRef: i, destinationType: local, bootIndex: 0}]}
    - {bootVolume: {volumeRef: root}, blockDevices: [&second {<<: *blank, bootIndex: 1}]}
    - {blockDevices: [*root, *second, {<<: *blank, bootIndex: 2}]}
    - {blockDevices: [*root, *blank, *blank, {<<: *blank, bootIndex: -1}, {<<: *blank, bootIndex: -1}]}
    - {blockDevices: [*root, {<<: *blank, volumeType: fast, diskBus: scsi, deviceType: disk, tag: data}]}
  refused:
    either imageRef or bootVolume must be specified:
      - {}
      - {blockDevices: [*blank]}
      - {blockDevices: [{sourceType: volume, volumeRef: root, bootIndex: -1}]}
    imageRef and bootVolume are mutually exclusive: [{imageRef: i, bootVolume: {volumeRef: root}}]
    cannot name different groups: [{imageRef: i, serverGroupRef: a, schedulerHints: {serverGroupRef: b}}]
    cannot have the same bootIndex:
      - {blockDevices: [*root, *new-root]}
      - {blockDevices: [*root, *second, *second]}
      - {bootVolume: {volumeRef: other}, blockDevices: [*root]}
    bootIndex values of blockDevices cannot have gaps: [{blockDevices: [*root, {<<: *blank, bootIndex: 2}]}]
    a volumeRef can appear only once:
      - {blockDevices: [*root, {sourceType: volume, volumeRef: root}]}
      - {bootVolume: {volumeRef: root}, blockDevices: [{sourceType: volume, volumeRef: root}]}
    volumeRef is required when sourceType is volume, and not allowed otherwise:
      - {blockDevices: [*root, {sourceType: volume}]}
      - {blockDevices: [*root, {<<: *blank, volumeRef: v}]}
    imageRef is required when sourceType is image, and not allowed otherwise:
      - {blockDevices: [*root, {sourceType: image, volumeSizeGiB: 1}]}
      - {blockDevices: [*root, {sourceType: volume, volumeRef: v, imageRef: i}]}
      - {blockDevices: [*root, {<<: *blank, imageRef: i}]}
    volumeSizeGiB is required:
      - {blockDevices: [*root, {sourceType: image, imageRef: i, destinationType: volume}]}
      - {blockDevices: [*root, {sourceType: blank}]}
    destinationType has to be volume: [{blockDevices: [*root, {sourceType: volume, volumeRef: v, destinationType: local}]}]
    an image can have destinationType local only:
      - {blockDevices: [*root, {sourceType: image, imageRef: i, destinationType: local}]}
      - {imageRef: other, blockDevices: [{sourceType: image, imageRef: i, destinationType: local, bootIndex: 0}]}
    volumeType is allowed only for a new volume:
      - {blockDevices: [*root, {<<: *blank, destinationType: local, volumeType: fast}]}
      - {blockDevices: [{<<: *root, volumeType: fast}]}
  updates:
    - from: {imageRef: i, flavorRef: a}
      accepted: [{imageRef: i, flavorRef: b, allowFlavorChange: true}]
      refused: {flavorRef is immutable: [{imageRef: i, flavorRef: b}]}
    - from: {imageRef: i}
      accepted: [{imageRef: i, volumes: [{volumeRef: data}]}]
      refused: {blockDevices is immutable: [{imageRef: i, blockDevices: [*blank]}]}
    - from: {imageRef: i, blockDevices: [*blank]}
      accepted: [{imageRef: i, blockDevices: [*blank], volumes: [{volumeRef: data}]}]
      refused: {blockDevices is immutable: [{imageRef: i}]}

ServerGroup:
  accepted:
    - {policy: anti-affinity, rules: {maxServerPerHost: 1}}
    - {policy: affinity, rules: {maxServerPerHost: 0}}
  refused:
    maxServerPerHost can only be used with the anti-affinity policy:
      - {policy: soft-anti-affinity, rules: {maxServerPerHost: 1}}
      - {policy: anti-affinity, rules: {}}

ShareNetwork:
  accepted: [{}, {networkRef: a, subnetRef: a}]
  refused:
    networkRef and subnetRef must be specified together: [{networkRef: a}, {subnetRef: a}]

User:
  updates:
    - from: {}
      accepted: [{passwordRef: a}]
    - from: {passwordRef: a}
      accepted: [{passwordRef: b}]
      refused: {passwordRef may not be removed once set: [{}]}

Volume:
  updates:
    - from: {size: 2}
      accepted: [{size: 2}, {size: 3, allowSizeChange: true}]
      refused:
        size is immutable: [{size: 3}]
        size cannot shrink: [{size: 1, allowSizeChange: true}]
