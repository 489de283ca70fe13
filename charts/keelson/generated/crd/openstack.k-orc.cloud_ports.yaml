---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ports.openstack.k-orc.cloud
spec:
  group: openstack.k-orc.cloud
  names:
    categories:
    - openstack
    kind: Port
    listKind: PortList
    plural: ports
    singular: port
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.id
      name: ID
      type: string
    - jsonPath: .status.conditions[?(@.type=='Available')].status
      name: Available
      type: string
    - jsonPath: .status.resource.fixedIPs[*].ip
      name: Addresses
      type: string
    - jsonPath: .status.conditions[?(@.type=='Progressing')].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A Neutron port.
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
                      adminStateUp:
                        type: boolean
                      description:
                        description: Free text about the resource.
                        maxLength: 255
                        minLength: 1
                        type: string
                      macAddress:
                        maxLength: 32
                        type: string
                      name:
                        description: The name in the cloud. A managed resource takes the object's name by default.
                        maxLength: 255
                        minLength: 1
                        pattern: ^[^,]+$
                        type: string
                      networkRef:
                        description: The Network that the port is on.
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
                  addresses:
                    description: The port's addresses. With none, it gets no address.
                    items:
                      properties:
                        ip:
                          description: Neutron chooses when unset.
                          maxLength: 45
                          minLength: 1
                          type: string
                        subnetRef:
                          description: The Subnet to take the address from.
                          maxLength: 253
                          minLength: 1
                          type: string
                      required:
                      - subnetRef
                      type: object
                    maxItems: 128
                    type: array
                    x-kubernetes-list-type: atomic
                    x-kubernetes-validations:
                    - message: addresses is immutable
                      rule: self == oldSelf
                  adminStateUp:
                    default: true
                    description: Whether the port is up.
                    type: boolean
                  allowedAddressPairs:
                    description: Further addresses that the port may send from.
                    items:
                      properties:
                        ip:
                          description: An address or a prefix.
                          maxLength: 45
                          minLength: 1
                          type: string
                        mac:
                          description: The port's own when unset.
                          maxLength: 17
                          minLength: 1
                          type: string
                      required:
                      - ip
                      type: object
                    maxItems: 128
                    type: array
                    x-kubernetes-list-type: atomic
                  description:
                    description: Free text about the resource.
                    maxLength: 255
                    minLength: 1
                    type: string
                  hostID:
                    description: The host to bind the port to.
                    maxProperties: 1
                    minProperties: 1
                    properties:
                      id:
                        description: The host's ID.
                        maxLength: 36
                        type: string
                      serverRef:
                        description: A Server whose `status.resource.hostID` to use.
                        maxLength: 253
                        minLength: 1
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: exactly one of id or serverRef must be set
                      rule: (has(self.id) && self.id != '') != has(self.serverRef)
                    - message: hostID is immutable
                      rule: self == oldSelf
                  macAddress:
                    description: The MAC address to create the port with.
                    maxLength: 32
                    type: string
                  name:
                    description: The name in the cloud. A managed resource takes the object's name by default.
                    maxLength: 255
                    minLength: 1
                    pattern: ^[^,]+$
                    type: string
                  networkRef:
                    description: The Network that the port is on.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: networkRef is immutable
                      rule: self == oldSelf
                  portSecurity:
                    default: Inherit
                    description: >-
                      Whether security groups and anti-spoofing apply. `Inherit` takes the network's
                      setting.
                    enum:
                    - Enabled
                    - Disabled
                    - Inherit
                    type: string
                    x-kubernetes-validations:
                    - message: portSecurity cannot be changed to Inherit
                      rule: self != 'Inherit' || oldSelf == 'Inherit'
                  projectRef:
                    description: The Project to create the port in.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: projectRef is immutable
                      rule: self == oldSelf
                  propagateUplinkStatus:
                    description: Whether an SR-IOV function follows the state of its uplink.
                    type: boolean
                    x-kubernetes-validations:
                    - message: propagateUplinkStatus is immutable
                      rule: self == oldSelf
                  securityGroupRefs:
                    description: >-
                      The complete set of SecurityGroups. With none, not even the default group
                      applies.
                    items:
                      maxLength: 253
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: set
                  tags:
                    description: The complete set of tags.
                    items:
                      maxLength: 255
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: set
                  trustedVIF:
                    description: Whether an SR-IOV function is trusted. Left alone when unset.
                    type: boolean
                  valueSpecs:
                    description: Further attributes of the create call.
                    items:
                      properties:
                        key:
                          maxLength: 255
                          minLength: 1
                          type: string
                        value:
                          maxLength: 255
                          type: string
                      required:
                      - key
                      - value
                      type: object
                    maxItems: 128
                    type: array
                    x-kubernetes-list-map-keys:
                    - key
                    x-kubernetes-list-type: map
                    x-kubernetes-validations:
                    - message: valueSpecs is immutable
                      rule: self == oldSelf
                  vnicType:
                    description: The kind of virtual NIC, such as `normal` or `direct`. Left alone when unset.
                    maxLength: 64
                    type: string
                required:
                - networkRef
                type: object
                x-kubernetes-validations:
                - message: securityGroupRefs must be empty when portSecurity is set to Disabled
                  rule: self.portSecurity != 'Disabled' || !has(self.securityGroupRefs)
                - message: allowedAddressPairs must be empty when portSecurity is set to Disabled
                  rule: self.portSecurity != 'Disabled' || !has(self.allowedAddressPairs)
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
                  adminStateUp:
                    type: boolean
                  allowedAddressPairs:
                    items:
                      properties:
                        ip:
                          type: string
                        mac:
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  createdAt:
                    format: date-time
                    type: string
                  description:
                    description: Left out of status when it is empty or zero.
                    type: string
                  deviceID:
                    description: Left out of status when it is empty or zero.
                    type: string
                  deviceOwner:
                    description: Left out of status when it is empty or zero.
                    type: string
                  fixedIPs:
                    items:
                      properties:
                        ip:
                          type: string
                        subnetID:
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  hostID:
                    type: string
                  macAddress:
                    type: string
                  name:
                    type: string
                  networkID:
                    type: string
                  portSecurityEnabled:
                    type: boolean
                  projectID:
                    type: string
                  propagateUplinkStatus:
                    type: boolean
                  revisionNumber:
                    format: int64
                    type: integer
                  securityGroups:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  status:
                    type: string
                  tags:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  trustedVIF:
                    type: boolean
                  updatedAt:
                    format: date-time
                    type: string
                  vnicType:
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
