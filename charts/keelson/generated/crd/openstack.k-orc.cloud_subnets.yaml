---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: subnets.openstack.k-orc.cloud
spec:
  group: openstack.k-orc.cloud
  names:
    categories:
    - openstack
    kind: Subnet
    listKind: SubnetList
    plural: subnets
    singular: subnet
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.id
      name: ID
      type: string
    - jsonPath: .status.conditions[?(@.type=='Available')].status
      name: Available
      type: string
    - jsonPath: .status.conditions[?(@.type=='Progressing')].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A Neutron subnet.
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              cloudCredentialsRef:
                description: The credentials to use.
                properties:
                  cloudName:
                    description: The entry under `clouds` in that file.
                    maxLength: 256
                    minLength: 1
                    type: string
                  secretName:
                    description: A Secret with the key `clouds.yaml`, and optionally a PEM bundle under `cacert`.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - secretName
                - cloudName
                type: object
              dependsOn:
                description: >-
                  Objects that have to be Available before the resource is created, and that are
                  kept until this object is gone.
                items:
                  properties:
                    group:
                      description: The API group. This object's own when unset.
                      maxLength: 253
                      minLength: 1
                      type: string
                    kind:
                      description: One of Keelson's kinds.
                      maxLength: 253
                      minLength: 1
                      type: string
                    name:
                      description: An object in the same namespace.
                      maxLength: 253
                      minLength: 1
                      type: string
                  required:
                  - kind
                  - name
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              import:
                description: An existing resource to read, by ID or by filter.
                maxProperties: 1
                minProperties: 1
                properties:
                  filter:
                    description: Criteria that exactly one existing resource has to meet.
                    minProperties: 1
                    properties:
                      cidr:
                        format: cidr
                        maxLength: 49
                        minLength: 1
                        type: string
                      description:
                        description: Free text about the resource.
                        maxLength: 255
                        minLength: 1
                        type: string
                      gatewayIP:
                        maxLength: 45
                        minLength: 1
                        type: string
                      ipVersion:
                        enum:
                        - 4
                        - 6
                        format: int32
                        type: integer
                      ipv6:
                        minProperties: 1
                        properties:
                          addressMode:
                            description: How hosts get addresses.
                            enum:
                            - slaac
                            - dhcpv6-stateful
                            - dhcpv6-stateless
                            type: string
                          raMode:
                            description: What router advertisements say.
                            enum:
                            - slaac
                            - dhcpv6-stateful
                            - dhcpv6-stateless
                            type: string
                        type: object
                      name:
                        description: The name in the cloud. A managed resource takes the object's name by default.
                        maxLength: 255
                        minLength: 1
                        pattern: ^[^,]+$
                        type: string
                      networkRef:
                        description: The Network that the subnet is part of.
                        maxLength: 253
                        minLength: 1
                        type: string
                      notTags:
                        description: Lacks at least one of these tags.
                        items:
                          maxLength: 255
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: set
                      notTagsAny:
                        description: Has none of these tags.
                        items:
                          maxLength: 255
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: set
                      projectRef:
                        description: The Project that owns the resource.
                        maxLength: 253
                        minLength: 1
                        type: string
                      tags:
                        description: Has all of these tags.
                        items:
                          maxLength: 255
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: set
                      tagsAny:
                        description: Has at least one of these tags.
                        items:
                          maxLength: 255
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: set
                    type: object
                  id:
                    description: The ID of an existing resource.
                    format: uuid
                    maxLength: 36
                    type: string
                type: object
              managedOptions:
                description: Options for a managed object.
                properties:
                  onDelete:
                    default: delete
                    description: Whether deleting the object deletes the resource or leaves it.
                    enum:
                    - delete
                    - detach
                    type: string
                type: object
              managementPolicy:
                default: managed
                description: "`managed` creates, updates and deletes the resource. `unmanaged` only reads it."
                enum:
                - managed
                - unmanaged
                type: string
                x-kubernetes-validations:
                - message: managementPolicy is immutable
                  rule: self == oldSelf
              resource:
                description: The resource to create and keep in line.
                properties:
                  allocationPools:
                    description: The ranges that ports get addresses from. Left alone when unset.
                    items:
                      properties:
                        end:
                          maxLength: 45
                          minLength: 1
                          type: string
                        start:
                          maxLength: 45
                          minLength: 1
                          type: string
                      required:
                      - start
                      - end
                      type: object
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: atomic
                  cidr:
                    description: The subnet's addresses.
                    format: cidr
                    maxLength: 49
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: cidr is immutable
                      rule: self == oldSelf
                  description:
                    description: Free text about the resource.
                    maxLength: 255
                    minLength: 1
                    type: string
                  dnsNameservers:
                    description: The name servers to offer, in order.
                    items:
                      maxLength: 45
                      minLength: 1
                      type: string
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: set
                  dnsPublishFixedIP:
                    description: Whether fixed addresses are published in DNS.
                    type: boolean
                    x-kubernetes-validations:
                    - message: dnsPublishFixedIP is immutable
                      rule: self == oldSelf
                  enableDHCP:
                    description: Whether DHCP is offered. True when unset.
                    type: boolean
                  gateway:
                    description: The default gateway. Left alone when unset.
                    properties:
                      ip:
                        maxLength: 45
                        minLength: 1
                        type: string
                      type:
                        description: "`None` for no gateway, `Automatic` to let Neutron choose, or `IP` for the address in `ip`."
                        enum:
                        - None
                        - Automatic
                        - IP
                        type: string
                    required:
                    - type
                    type: object
                  hostRoutes:
                    description: The static routes to offer.
                    items:
                      properties:
                        destination:
                          format: cidr
                          maxLength: 49
                          minLength: 1
                          type: string
                        nextHop:
                          maxLength: 45
                          minLength: 1
                          type: string
                      required:
                      - destination
                      - nextHop
                      type: object
                    maxItems: 256
                    type: array
                    x-kubernetes-list-type: atomic
                  ipVersion:
                    description: The IP version.
                    enum:
                    - 4
                    - 6
                    format: int32
                    type: integer
                    x-kubernetes-validations:
                    - message: ipVersion is immutable
                      rule: self == oldSelf
                  ipv6:
                    description: How IPv6 hosts are configured.
                    minProperties: 1
                    properties:
                      addressMode:
                        description: How hosts get addresses.
                        enum:
                        - slaac
                        - dhcpv6-stateful
                        - dhcpv6-stateless
                        type: string
                      raMode:
                        description: What router advertisements say.
                        enum:
                        - slaac
                        - dhcpv6-stateful
                        - dhcpv6-stateless
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: ipv6 is immutable
                      rule: self == oldSelf
                  name:
                    description: The name in the cloud. A managed resource takes the object's name by default.
                    maxLength: 255
                    minLength: 1
                    pattern: ^[^,]+$
                    type: string
                  networkRef:
                    description: The Network that the subnet is part of.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: networkRef is immutable
                      rule: self == oldSelf
                  projectRef:
                    description: The Project to create the subnet in.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: projectRef is immutable
                      rule: self == oldSelf
                  routerRef:
                    description: >-
                      A Router to attach the subnet to, through a RouterInterface named `<object
                      name>-subnet`.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: routerRef is immutable
                      rule: self == oldSelf
                  tags:
                    description: The complete set of tags.
                    items:
                      maxLength: 255
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: set
                required:
                - networkRef
                - ipVersion
                - cidr
                type: object
              resyncPeriod:
                description: >-
                  How often to read the resource again and undo drift, such as `10m` or `1h30m`.
                  `0s` turns that off.
                maxLength: 64
                pattern: ^[-+]?(0|(([0-9]{1,9}(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$
                type: string
            required:
            - cloudCredentialsRef
            type: object
            x-kubernetes-validations:
            - message: resource must be specified when policy is managed
              rule: self.managementPolicy != 'managed' || has(self.resource)
            - message: import may not be specified when policy is managed
              rule: self.managementPolicy != 'managed' || !has(self.__import__)
            - message: resource may not be specified when policy is unmanaged
              rule: self.managementPolicy != 'unmanaged' || !has(self.resource)
            - message: import must be specified when policy is unmanaged
              rule: self.managementPolicy != 'unmanaged' || has(self.__import__)
            - message: managedOptions may only be provided when policy is managed
              rule: self.managementPolicy != 'unmanaged' || !has(self.managedOptions)
          status:
            properties:
              conditions:
                description: "`Available` says whether the resource can be used, and `Progressing` what is left to do."
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status, reason or message last changed.
                      format: date-time
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              id:
                description: The ID of the resource in the cloud.
                type: string
              lastSyncTime:
                description: When the resource was last read and found up to date.
                format: date-time
                type: string
              resource:
                description: The resource as the cloud last reported it.
                properties:
                  allocationPools:
                    items:
                      properties:
                        end:
                          type: string
                        start:
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  cidr:
                    type: string
                  createdAt:
                    description: In ORC's schema, and never in its status.
                    format: date-time
                    type: string
                  description:
                    description: Left out of status when it is empty or zero.
                    type: string
                  dnsNameservers:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  dnsPublishFixedIP:
                    type: boolean
                  enableDHCP:
                    type: boolean
                  gatewayIP:
                    type: string
                  hostRoutes:
                    items:
                      properties:
                        destination:
                          format: cidr
                          type: string
                        nextHop:
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  ipVersion:
                    format: int32
                    type: integer
                  ipv6AddressMode:
                    description: Left out of status when it is empty or zero.
                    type: string
                  ipv6RAMode:
                    description: Left out of status when it is empty or zero.
                    type: string
                  name:
                    type: string
                  networkID:
                    type: string
                  projectID:
                    type: string
                  revisionNumber:
                    format: int64
                    type: integer
                  subnetPoolID:
                    description: In ORC's schema, and never in its status.
                    type: string
                  tags:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  updatedAt:
                    description: In ORC's schema, and never in its status.
                    format: date-time
                    type: string
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
