---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: securitygroups.openstack.k-orc.cloud
spec:
  group: openstack.k-orc.cloud
  names:
    categories:
    - openstack
    kind: SecurityGroup
    listKind: SecurityGroupList
    plural: securitygroups
    singular: securitygroup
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
        description: A Neutron security group with its rules.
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
                      description:
                        description: Free text about the resource.
                        maxLength: 255
                        minLength: 1
                        type: string
                      name:
                        description: The name in the cloud. A managed resource takes the object's name by default.
                        maxLength: 255
                        minLength: 1
                        pattern: ^[^,]+$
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
                  description:
                    description: Free text about the resource.
                    maxLength: 255
                    minLength: 1
                    type: string
                  name:
                    description: The name in the cloud. A managed resource takes the object's name by default.
                    maxLength: 255
                    minLength: 1
                    pattern: ^[^,]+$
                    type: string
                  projectRef:
                    description: The Project to create the group in.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: projectRef is immutable
                      rule: self == oldSelf
                  rules:
                    description: >-
                      The complete set of rules. All others are deleted, Neutron's default egress
                      rules included.
                    items:
                      minProperties: 1
                      properties:
                        description:
                          description: Free text about the resource.
                          maxLength: 255
                          minLength: 1
                          type: string
                        direction:
                          description: Needed to create the rule.
                          enum:
                          - ingress
                          - egress
                          type: string
                        ethertype:
                          enum:
                          - IPv4
                          - IPv6
                          type: string
                        portRange:
                          description: The ports, or the ICMP type and code.
                          properties:
                            max:
                              format: int32
                              maximum: 65535
                              minimum: 0
                              type: integer
                            min:
                              format: int32
                              maximum: 65535
                              minimum: 0
                              type: integer
                          required:
                          - min
                          - max
                          type: object
                        protocol:
                          description: Every protocol when unset.
                          enum:
                          - ah
                          - dccp
                          - egp
                          - esp
                          - gre
                          - icmp
                          - icmpv6
                          - igmp
                          - ipip
                          - ipv6-encap
                          - ipv6-frag
                          - ipv6-icmp
                          - ipv6-nonxt
                          - ipv6-opts
                          - ipv6-route
                          - ospf
                          - pgm
                          - rsvp
                          - sctp
                          - tcp
                          - udp
                          - udplite
                          - vrrp
                          type: string
                        remoteGroupRef:
                          description: >-
                            A SecurityGroup whose ports are the other end of the traffic. It may be this
                            one, or one that names this one.
                          maxLength: 253
                          minLength: 1
                          type: string
                        remoteIPPrefix:
                          description: The other end of the traffic. Anywhere when this and `remoteGroupRef` are unset.
                          format: cidr
                          maxLength: 49
                          minLength: 1
                          type: string
                      required:
                      - ethertype
                      type: object
                      x-kubernetes-validations:
                      - message: portRange.max should be equal or greater than portRange.min
                        rule: "!has(self.portRange) || self.portRange.min <= self.portRange.max || (has(self.protocol) && !(self.protocol in ['tcp', 'udp', 'dccp', 'sctp', 'udplite']))"
                      - message: >-
                          for ICMP, portRange.min (the type) and portRange.max (the code) must be between
                          0 and 255
                        rule: "!has(self.portRange) || (self.portRange.min <= 255 && self.portRange.max <= 255) || (has(self.protocol) && !(self.protocol in ['icmp', 'icmpv6']))"
                      - message: remoteIPPrefix and remoteGroupRef are mutually exclusive
                        rule: "!has(self.remoteIPPrefix) || !has(self.remoteGroupRef)"
                    maxItems: 256
                    type: array
                    x-kubernetes-list-type: atomic
                  stateful:
                    description: Whether replies to allowed traffic are allowed too.
                    type: boolean
                    x-kubernetes-validations:
                    - message: stateful is immutable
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
                  createdAt:
                    format: date-time
                    type: string
                  description:
                    description: Left out of status when it is empty or zero.
                    type: string
                  name:
                    type: string
                  projectID:
                    type: string
                  revisionNumber:
                    description: In ORC's schema, and never in its status.
                    format: int64
                    type: integer
                  rules:
                    items:
                      properties:
                        description:
                          type: string
                        direction:
                          type: string
                        ethertype:
                          type: string
                        id:
                          type: string
                        portRange:
                          description: Left out of status when it is empty or zero.
                          properties:
                            max:
                              format: int32
                              maximum: 65535
                              minimum: 0
                              type: integer
                            min:
                              format: int32
                              maximum: 65535
                              minimum: 0
                              type: integer
                          type: object
                        protocol:
                          type: string
                        remoteGroupID:
                          type: string
                        remoteIPPrefix:
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  stateful:
                    type: boolean
                  tags:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  updatedAt:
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
