---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: servers.openstack.k-orc.cloud
spec:
  group: openstack.k-orc.cloud
  names:
    categories:
    - openstack
    kind: Server
    listKind: ServerList
    plural: servers
    singular: server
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
        description: A Nova server.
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
                      availabilityZone:
                        maxLength: 255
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
                          maxLength: 80
                          minLength: 1
                          type: string
                        maxItems: 50
                        type: array
                        x-kubernetes-list-type: set
                      notTagsAny:
                        description: Has none of these tags.
                        items:
                          maxLength: 80
                          minLength: 1
                          type: string
                        maxItems: 50
                        type: array
                        x-kubernetes-list-type: set
                      tags:
                        description: Has all of these tags.
                        items:
                          maxLength: 80
                          minLength: 1
                          type: string
                        maxItems: 50
                        type: array
                        x-kubernetes-list-type: set
                      tagsAny:
                        description: Has at least one of these tags.
                        items:
                          maxLength: 80
                          minLength: 1
                          type: string
                        maxItems: 50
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
                  allowFlavorChange:
                    description: >-
                      Lets `flavorRef` change, and keeps the server at that flavor. A resize restarts
                      the server.
                    type: boolean
                  availabilityZone:
                    description: The availability zone to create the server in.
                    maxLength: 255
                    type: string
                    x-kubernetes-validations:
                    - message: availabilityZone is immutable
                      rule: self == oldSelf
                  blockDevices:
                    description: >-
                      The disks that the server is created with. They cannot be changed, added or
                      dropped later.
                    items:
                      properties:
                        bootIndex:
                          description: >-
                            The place in the boot order, from 0 and without gaps. Absent or -1 means not
                            bootable.
                          format: int32
                          minimum: -1
                          type: integer
                        deleteOnTermination:
                          description: Whether the volume is destroyed with the server. False when unset.
                          type: boolean
                        destinationType:
                          description: Whether the disk is a Cinder volume, as it is when unset, or on the hypervisor.
                          enum:
                          - volume
                          - local
                          type: string
                        deviceType:
                          description: The kind of device that the guest sees.
                          enum:
                          - cdrom
                          - disk
                          - floppy
                          - fs
                          - lun
                          type: string
                        diskBus:
                          description: The bus that the guest sees the disk on.
                          enum:
                          - fdc
                          - ide
                          - sata
                          - scsi
                          - usb
                          - virtio
                          - xen
                          - lxc
                          - uml
                          type: string
                        imageRef:
                          description: The Image, when `sourceType` is `image`.
                          maxLength: 253
                          minLength: 1
                          type: string
                        sourceType:
                          description: "What the disk starts as: an existing Volume, a copy of an Image, or nothing."
                          enum:
                          - volume
                          - image
                          - blank
                          type: string
                        tag:
                          description: A tag for the device in the server's metadata.
                          maxLength: 60
                          minLength: 1
                          pattern: ^[^,/]*$
                          type: string
                        volumeRef:
                          description: The Volume, when `sourceType` is `volume`.
                          maxLength: 253
                          minLength: 1
                          type: string
                        volumeSizeGiB:
                          description: The size of a new disk.
                          format: int32
                          minimum: 1
                          type: integer
                        volumeType:
                          description: The name in Cinder of a new volume's type.
                          maxLength: 255
                          minLength: 1
                          type: string
                      required:
                      - sourceType
                      type: object
                      x-kubernetes-validations:
                      - message: volumeRef is required when sourceType is volume, and not allowed otherwise
                        rule: (self.sourceType == 'volume') == has(self.volumeRef)
                      - message: imageRef is required when sourceType is image, and not allowed otherwise
                        rule: (self.sourceType == 'image') == has(self.imageRef)
                      - message: volumeSizeGiB is required for a new volume
                        rule: >-
                          self.sourceType == 'volume' || has(self.volumeSizeGiB) ||
                          (has(self.destinationType) && self.destinationType == 'local')
                      - message: destinationType has to be volume when sourceType is volume
                        rule: >-
                          self.sourceType != 'volume' || !has(self.destinationType) ||
                          self.destinationType == 'volume'
                      - message: volumeType is allowed only for a new volume
                        rule: "!has(self.volumeType) || (self.sourceType != 'volume' && (!has(self.destinationType) || self.destinationType == 'volume'))"
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                    x-kubernetes-validations:
                    - message: blockDevices is immutable
                      rule: self == oldSelf
                  bootVolume:
                    description: An existing Volume to boot from. It is kept when the server is deleted.
                    properties:
                      tag:
                        description: A tag for the device in the server's metadata.
                        maxLength: 255
                        type: string
                      volumeRef:
                        description: A bootable Volume.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - volumeRef
                    type: object
                    x-kubernetes-validations:
                    - message: bootVolume is immutable
                      rule: self == oldSelf
                  configDrive:
                    description: Whether metadata is also offered on a disk.
                    type: boolean
                    x-kubernetes-validations:
                    - message: configDrive is immutable
                      rule: self == oldSelf
                  flavorRef:
                    description: The Flavor that sets the server's size. Immutable without `allowFlavorChange`.
                    maxLength: 253
                    minLength: 1
                    type: string
                  imageRef:
                    description: An Image to boot from local disk.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: imageRef is immutable
                      rule: self == oldSelf
                  keypairRef:
                    description: A KeyPair whose public key the server gets.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: keypairRef is immutable
                      rule: self == oldSelf
                  metadata:
                    description: The complete set of metadata.
                    items:
                      properties:
                        key:
                          maxLength: 255
                          minLength: 1
                          type: string
                        value:
                          maxLength: 255
                          minLength: 1
                          type: string
                      required:
                      - key
                      - value
                      type: object
                    maxItems: 128
                    type: array
                    x-kubernetes-list-type: atomic
                  name:
                    description: The name in the cloud. A managed resource takes the object's name by default.
                    maxLength: 255
                    minLength: 1
                    pattern: ^[^,]+$
                    type: string
                  ports:
                    description: >-
                      The server's Ports, in order. Dropping one detaches it, if this list attached
                      it.
                    items:
                      maxProperties: 1
                      minProperties: 1
                      properties:
                        portRef:
                          maxLength: 253
                          minLength: 1
                          type: string
                      type: object
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                  schedulerHints:
                    description: Where the server should be placed.
                    properties:
                      additionalProperties:
                        additionalProperties:
                          type: string
                        description: Further hints, sent as they are.
                        type: object
                      buildNearHostIP:
                        description: Prefer hosts whose address is in this prefix.
                        format: cidr
                        maxLength: 49
                        minLength: 1
                        type: string
                      differentCell:
                        description: Cells to avoid.
                        items:
                          maxLength: 1024
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: set
                      differentHostServerRefs:
                        description: Servers whose hosts to avoid.
                        items:
                          maxLength: 253
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: set
                      query:
                        description: A condition for Nova's JsonFilter, as a JSON array.
                        maxLength: 1024
                        type: string
                      sameHostServerRefs:
                        description: Servers whose host to share.
                        items:
                          maxLength: 253
                          minLength: 1
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: set
                      serverGroupRef:
                        description: A ServerGroup to join.
                        maxLength: 253
                        minLength: 1
                        type: string
                      targetCell:
                        description: The cell to build in.
                        maxLength: 255
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: schedulerHints is immutable
                      rule: self == oldSelf
                  serverGroupRef:
                    description: The same as `schedulerHints.serverGroupRef`.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: serverGroupRef is immutable
                      rule: self == oldSelf
                  tags:
                    description: The complete set of tags.
                    items:
                      maxLength: 80
                      minLength: 1
                      type: string
                    maxItems: 50
                    type: array
                    x-kubernetes-list-type: set
                  userData:
                    description: Data for cloud-init or the like.
                    maxProperties: 1
                    minProperties: 1
                    properties:
                      secretRef:
                        description: A Secret with the data under the key `value`.
                        maxLength: 253
                        minLength: 1
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: userData is immutable
                      rule: self == oldSelf
                  volumes:
                    description: >-
                      Volumes to attach once the server runs. Dropping one detaches it, if this list
                      attached it.
                    items:
                      minProperties: 1
                      properties:
                        device:
                          description: Accepted and not sent, since hypervisors choose the device themselves.
                          maxLength: 255
                          type: string
                        volumeRef:
                          maxLength: 253
                          minLength: 1
                          type: string
                      required:
                      - volumeRef
                      type: object
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - flavorRef
                - ports
                type: object
                x-kubernetes-validations:
                - message: blockDevices is immutable, and cannot be added or dropped
                  rule: has(self.blockDevices) == has(oldSelf.blockDevices)
                - message: >-
                    either imageRef or bootVolume must be specified, or an entry of blockDevices
                    with bootIndex 0
                  rule: >-
                    has(self.imageRef) || has(self.bootVolume) || (has(self.blockDevices) &&
                    self.blockDevices.exists(d, has(d.bootIndex) && d.bootIndex == 0))
                - message: >-
                    two blockDevices cannot have the same bootIndex, and bootVolume counts as
                    bootIndex 0
                  rule: "!has(self.blockDevices) || self.blockDevices.all(d, !has(d.bootIndex) || d.bootIndex < 0 || (self.blockDevices.exists_one(e, has(e.bootIndex) && e.bootIndex == d.bootIndex) && (d.bootIndex > 0 || !has(self.bootVolume))))"
                - message: the bootIndex values of blockDevices cannot have gaps
                  rule: "!has(self.blockDevices) || self.blockDevices.all(d, !has(d.bootIndex) || d.bootIndex <= 1 || self.blockDevices.exists(e, has(e.bootIndex) && e.bootIndex == d.bootIndex - 1))"
                - message: >-
                    in blockDevices, an image can have destinationType local only at bootIndex 0
                    and as the server's imageRef
                  rule: "!has(self.blockDevices) || self.blockDevices.all(d, !has(d.imageRef) || !has(d.destinationType) || d.destinationType != 'local' || (has(self.imageRef) && self.imageRef == d.imageRef && has(d.bootIndex) && d.bootIndex == 0))"
                - message: a volumeRef can appear only once in blockDevices and bootVolume
                  rule: "!has(self.blockDevices) || self.blockDevices.all(d, !has(d.volumeRef) || (self.blockDevices.exists_one(e, has(e.volumeRef) && e.volumeRef == d.volumeRef) && (!has(self.bootVolume) || self.bootVolume.volumeRef != d.volumeRef)))"
                - fieldPath: .flavorRef
                  message: flavorRef is immutable
                  rule: >-
                    (has(self.allowFlavorChange) && self.allowFlavorChange) || !has(self.flavorRef)
                    || !has(oldSelf.flavorRef) || self.flavorRef == oldSelf.flavorRef
                - message: imageRef and bootVolume are mutually exclusive
                  rule: "!has(self.imageRef) || !has(self.bootVolume)"
                - message: serverGroupRef and schedulerHints.serverGroupRef cannot name different groups
                  rule: "!has(self.serverGroupRef) || !has(self.schedulerHints) || !has(self.schedulerHints.serverGroupRef) || self.serverGroupRef == self.schedulerHints.serverGroupRef"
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
                  availabilityZone:
                    type: string
                  configDrive:
                    type: boolean
                  fault:
                    description: Why the server is in ERROR.
                    properties:
                      code:
                        format: int32
                        type: integer
                      message:
                        type: string
                    type: object
                  hostID:
                    description: Equal for two of a project's servers only if they share a host.
                    type: string
                  imageID:
                    type: string
                  interfaces:
                    items:
                      properties:
                        fixedIPs:
                          items:
                            properties:
                              ipAddress:
                                type: string
                              subnetID:
                                type: string
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        macAddr:
                          type: string
                        netID:
                          type: string
                        portID:
                          type: string
                        portState:
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  metadata:
                    items:
                      properties:
                        key:
                          type: string
                        value:
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  name:
                    type: string
                  serverGroups:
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
                  volumes:
                    description: Every attached volume, whoever attached it.
                    items:
                      properties:
                        id:
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
