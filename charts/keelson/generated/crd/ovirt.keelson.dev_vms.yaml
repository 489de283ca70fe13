---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: vms.ovirt.keelson.dev
spec:
  group: ovirt.keelson.dev
  names:
    categories:
    - ovirt
    kind: Vm
    listKind: VmList
    plural: vms
    singular: vm
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.id
      name: ID
      type: string
    - jsonPath: .status.conditions[?(@.type=='Available')].status
      name: Available
      type: string
    - jsonPath: .status.resource.status
      name: State
      type: string
    - jsonPath: .status.conditions[?(@.type=='Progressing')].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A virtual machine. A VmStart runs it.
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
                  secretName:
                    description: >-
                      A Secret with the keys `url`, `username` and `password`, and optionally a PEM
                      bundle under `ca.crt`.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - secretName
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
                      cluster:
                        maxLength: 255
                        minLength: 1
                        type: string
                      name:
                        maxLength: 255
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                  id:
                    description: The ID of an existing resource.
                    maxLength: 36
                    pattern: ^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$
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
                  clone:
                    description: Copy the template's disks. Otherwise they are thin layers over it.
                    type: boolean
                    x-kubernetes-validations:
                    - message: clone is immutable
                      rule: self == oldSelf
                  cloudInit:
                    description: What cloud-init sets up at the first boot.
                    properties:
                      dnsSearch:
                        items:
                          maxLength: 253
                          pattern: ^\S+$
                          type: string
                        maxItems: 8
                        type: array
                        x-kubernetes-list-type: atomic
                      dnsServers:
                        items:
                          maxLength: 253
                          pattern: ^\S+$
                          type: string
                        maxItems: 8
                        type: array
                        x-kubernetes-list-type: atomic
                      hostName:
                        maxLength: 253
                        pattern: ^\S+$
                        type: string
                      nics:
                        items:
                          properties:
                            address:
                              description: >-
                                An IPv4 address with its prefix length. An interface with no address of either
                                version uses DHCP.
                              format: cidr
                              maxLength: 49
                              type: string
                            gateway:
                              format: ipv4
                              maxLength: 15
                              type: string
                            ipv6Address:
                              description: An IPv6 address with its prefix length.
                              format: cidr
                              maxLength: 49
                              type: string
                            ipv6Gateway:
                              format: ipv6
                              maxLength: 45
                              type: string
                            name:
                              description: The interface's name inside the guest, such as `eth0`.
                              maxLength: 253
                              pattern: ^\S+$
                              type: string
                          required:
                          - name
                          type: object
                          x-kubernetes-validations:
                          - message: gateway needs address
                            rule: "!has(self.gateway) || has(self.address)"
                          - message: ipv6Gateway needs ipv6Address
                            rule: "!has(self.ipv6Gateway) || has(self.ipv6Address)"
                        maxItems: 32
                        type: array
                        x-kubernetes-list-type: atomic
                      secretRef:
                        description: >-
                          A Secret with any of the keys `user-data`, `username`, `password` and
                          `ssh-authorized-keys`.
                        maxLength: 253
                        minLength: 1
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: cloudInit is immutable
                      rule: self == oldSelf
                  cluster:
                    maxLength: 255
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: cluster is immutable
                      rule: self == oldSelf
                  comment:
                    maxLength: 4000
                    type: string
                  cpu:
                    description: The CPU topology.
                    properties:
                      cores:
                        description: In each socket.
                        format: int64
                        minimum: 1
                        type: integer
                      sockets:
                        format: int64
                        minimum: 1
                        type: integer
                      threads:
                        description: In each core.
                        format: int64
                        minimum: 1
                        type: integer
                    type: object
                  deleteProtected:
                    description: The VM cannot be deleted until this is false.
                    type: boolean
                  description:
                    maxLength: 4000
                    type: string
                  guaranteedMemoryMiB:
                    description: When unset, it is lowered if memory falls below it.
                    format: int32
                    minimum: 1
                    type: integer
                  highlyAvailable:
                    description: The engine restarts the VM if it or its host fails.
                    type: boolean
                  maxMemoryMiB:
                    description: >-
                      The most that memory can grow to without a restart. When unset, it is raised if
                      memory outgrows it.
                    format: int32
                    minimum: 1
                    type: integer
                  memoryMiB:
                    format: int32
                    minimum: 1
                    type: integer
                  name:
                    maxLength: 255
                    minLength: 1
                    type: string
                  os:
                    description: The operating system, and how it boots.
                    properties:
                      bootDevices:
                        description: In the order in which they are tried.
                        items:
                          enum:
                          - hd
                          - cdrom
                          - network
                          type: string
                        maxItems: 3
                        minItems: 1
                        type: array
                        x-kubernetes-list-type: atomic
                      firmware:
                        enum:
                        - i440fx_sea_bios
                        - q35_sea_bios
                        - q35_ovmf
                        - q35_secure_boot
                        type: string
                      type:
                        description: One of the engine's names, such as `rhel_9x64` or `other_linux`.
                        maxLength: 64
                        minLength: 1
                        type: string
                    type: object
                  placement:
                    description: Where the VM may run.
                    properties:
                      affinity:
                        description: "Who may migrate the VM: the engine, only a user, or nobody."
                        enum:
                        - migratable
                        - user_migratable
                        - pinned
                        type: string
                      hosts:
                        description: Names or IDs. Any host of the cluster when empty.
                        items:
                          maxLength: 255
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                    x-kubernetes-validations:
                    - message: placement is immutable
                      rule: self == oldSelf
                  template:
                    description: The name or ID of a template. Blank when neither this nor `templateRef` is set.
                    maxLength: 255
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: template is immutable
                      rule: self == oldSelf
                  templateRef:
                    description: A Template object.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: templateRef is immutable
                      rule: self == oldSelf
                  templateVersion:
                    description: Tells apart the versions of `template`, which share its name.
                    format: int64
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: templateVersion is immutable
                      rule: self == oldSelf
                  type:
                    description: What the engine optimises the VM for.
                    enum:
                    - server
                    - desktop
                    - high_performance
                    type: string
                    x-kubernetes-validations:
                    - message: type is immutable
                      rule: self == oldSelf
                required:
                - cluster
                type: object
                x-kubernetes-validations:
                - message: set only one of template and templateRef
                  rule: "!has(self.template) || !has(self.templateRef)"
                - message: templateVersion needs template
                  rule: "!has(self.templateVersion) || has(self.template)"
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
                  clusterID:
                    type: string
                  comment:
                    type: string
                  cpu:
                    description: The CPU topology.
                    properties:
                      cores:
                        description: In each socket.
                        format: int64
                        minimum: 1
                        type: integer
                      sockets:
                        format: int64
                        minimum: 1
                        type: integer
                      threads:
                        description: In each core.
                        format: int64
                        minimum: 1
                        type: integer
                    type: object
                  description:
                    type: string
                  fromTemplate:
                    description: >-
                      What the VM got from its template when Keelson created it. These disks are
                      deleted with it.
                    properties:
                      diskIDs:
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      nicIDs:
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                  guaranteedMemoryMiB:
                    format: int64
                    type: integer
                  hostID:
                    type: string
                  maxMemoryMiB:
                    format: int64
                    type: integer
                  memoryMiB:
                    format: int64
                    type: integer
                  name:
                    type: string
                  osType:
                    type: string
                  pendingChanges:
                    description: The fields that take a new value when the VM restarts.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  status:
                    description: The VM's state, such as `up` or `down`.
                    type: string
                  templateID:
                    description: The template that the VM was made from, even if it is a clone.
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
