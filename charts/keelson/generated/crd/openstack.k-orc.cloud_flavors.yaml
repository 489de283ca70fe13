---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: flavors.openstack.k-orc.cloud
spec:
  group: openstack.k-orc.cloud
  names:
    categories:
    - openstack
    kind: Flavor
    listKind: FlavorList
    plural: flavors
    singular: flavor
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
        description: A Nova flavor.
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
                      disk:
                        description: The root disk in GiB.
                        format: int32
                        minimum: 0
                        type: integer
                      name:
                        description: The name in the cloud. A managed resource takes the object's name by default.
                        maxLength: 255
                        minLength: 1
                        pattern: ^[^,]+$
                        type: string
                      ram:
                        description: Memory in MiB.
                        format: int32
                        minimum: 1
                        type: integer
                      vcpus:
                        format: int32
                        minimum: 1
                        type: integer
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
                    description: Free text about the flavor.
                    maxLength: 65535
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: description is immutable
                      rule: self == oldSelf
                  disk:
                    description: The root disk in GiB. 0 suits servers that boot from a volume.
                    format: int32
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: disk is immutable
                      rule: self == oldSelf
                  ephemeral:
                    description: Further local disk space in GiB.
                    format: int32
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: ephemeral is immutable
                      rule: self == oldSelf
                  extraSpecs:
                    description: The complete set of extra specs.
                    items:
                      properties:
                        name:
                          maxLength: 255
                          pattern: ^[a-zA-Z0-9-_:. ]+$
                          type: string
                        value:
                          maxLength: 255
                          type: string
                      required:
                      - name
                      - value
                      type: object
                    maxItems: 128
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  id:
                    description: The ID to create the flavor with. It need not be a UUID.
                    maxLength: 255
                    minLength: 1
                    pattern: ^[a-zA-Z0-9._-]([a-zA-Z0-9. _-]*[a-zA-Z0-9._-])?$
                    type: string
                    x-kubernetes-validations:
                    - message: id is immutable
                      rule: self == oldSelf
                  isPublic:
                    description: Whether every project can use the flavor.
                    type: boolean
                    x-kubernetes-validations:
                    - message: isPublic is immutable
                      rule: self == oldSelf
                  name:
                    description: The name in the cloud. A managed resource takes the object's name by default.
                    maxLength: 255
                    minLength: 1
                    pattern: ^[^,]+$
                    type: string
                    x-kubernetes-validations:
                    - message: name is immutable
                      rule: self == oldSelf
                  ram:
                    description: Memory in MiB.
                    format: int32
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: ram is immutable
                      rule: self == oldSelf
                  swap:
                    description: Swap space in MiB.
                    format: int32
                    minimum: 0
                    type: integer
                    x-kubernetes-validations:
                    - message: swap is immutable
                      rule: self == oldSelf
                  vcpus:
                    description: The number of virtual CPUs.
                    format: int32
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: vcpus is immutable
                      rule: self == oldSelf
                required:
                - ram
                - vcpus
                - disk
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
                  description:
                    description: Left out of status when it is empty or zero.
                    type: string
                  disk:
                    format: int32
                    type: integer
                  ephemeral:
                    description: Left out of status when it is empty or zero.
                    format: int32
                    type: integer
                  extraSpecs:
                    items:
                      properties:
                        name:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  isPublic:
                    type: boolean
                  name:
                    type: string
                  ram:
                    format: int32
                    type: integer
                  swap:
                    description: Left out of status when it is empty or zero.
                    format: int32
                    type: integer
                  vcpus:
                    format: int32
                    type: integer
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
