---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: images.openstack.k-orc.cloud
spec:
  group: openstack.k-orc.cloud
  names:
    categories:
    - openstack
    kind: Image
    listKind: ImageList
    plural: images
    singular: image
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
        description: A Glance image with its content.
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
                      name:
                        description: The name in the cloud. A managed resource takes the object's name by default.
                        maxLength: 255
                        minLength: 1
                        pattern: ^[^,]+$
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
                      visibility:
                        enum:
                        - public
                        - private
                        - shared
                        - community
                        type: string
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
                  content:
                    description: The image's bytes.
                    properties:
                      containerFormat:
                        default: bare
                        enum:
                        - ami
                        - ari
                        - aki
                        - bare
                        - ovf
                        - ova
                        - docker
                        - compressed
                        type: string
                      diskFormat:
                        enum:
                        - ami
                        - ari
                        - aki
                        - vhd
                        - vhdx
                        - vmdk
                        - raw
                        - qcow2
                        - vdi
                        - ploop
                        - iso
                        type: string
                      download:
                        properties:
                          decompress:
                            description: The compression to undo on the way to Glance.
                            enum:
                            - xz
                            - gz
                            - bz2
                            type: string
                          hash:
                            description: The hash of the bytes as downloaded, before decompression.
                            properties:
                              algorithm:
                                enum:
                                - md5
                                - sha1
                                - sha256
                                - sha512
                                type: string
                              value:
                                description: In lower-case hexadecimal.
                                maxLength: 1024
                                minLength: 1
                                pattern: ^[0-9a-f]+$
                                type: string
                            required:
                            - algorithm
                            - value
                            type: object
                            x-kubernetes-validations:
                            - message: hash is immutable
                              rule: self == oldSelf
                          url:
                            description: >-
                              Where to fetch the content. Without `hash` and `decompress`, Glance fetches it
                              itself if it can.
                            format: uri
                            maxLength: 2048
                            type: string
                        required:
                        - url
                        type: object
                    required:
                    - diskFormat
                    - download
                    type: object
                    x-kubernetes-validations:
                    - message: content is immutable
                      rule: self == oldSelf
                  name:
                    description: The name in the cloud. A managed resource takes the object's name by default.
                    maxLength: 255
                    minLength: 1
                    pattern: ^[^,]+$
                    type: string
                  properties:
                    description: What Nova should know to run the image.
                    properties:
                      architecture:
                        enum:
                        - aarch64
                        - alpha
                        - armv7l
                        - cris
                        - i686
                        - ia64
                        - lm32
                        - m68k
                        - microblaze
                        - microblazeel
                        - mips
                        - mipsel
                        - mips64
                        - mips64el
                        - openrisc
                        - parisc
                        - parisc64
                        - ppc
                        - ppc64
                        - ppcemb
                        - s390
                        - s390x
                        - sh4
                        - sh4eb
                        - sparc
                        - sparc64
                        - unicore32
                        - x86_64
                        - xtensa
                        - xtensaeb
                        type: string
                      hardware:
                        description: Each field is the Glance property of the same name with `hw_` in front.
                        properties:
                          cdromBus:
                            enum:
                            - scsi
                            - virtio
                            - uml
                            - xen
                            - ide
                            - usb
                            - lxc
                            type: string
                          cpuCores:
                            format: int32
                            minimum: 1
                            type: integer
                          cpuPolicy:
                            enum:
                            - shared
                            - dedicated
                            type: string
                          cpuSockets:
                            format: int32
                            minimum: 1
                            type: integer
                          cpuThreadPolicy:
                            enum:
                            - prefer
                            - isolate
                            - require
                            type: string
                          cpuThreads:
                            format: int32
                            minimum: 1
                            type: integer
                          diskBus:
                            enum:
                            - scsi
                            - virtio
                            - uml
                            - xen
                            - ide
                            - usb
                            - lxc
                            type: string
                          qemuGuestAgent:
                            type: boolean
                          rngModel:
                            maxLength: 255
                            type: string
                          scsiModel:
                            enum:
                            - virtio-scsi
                            type: string
                          vifModel:
                            enum:
                            - e1000
                            - e1000e
                            - ne2k_pci
                            - pcnet
                            - rtl8139
                            - virtio
                            - vmxnet3
                            type: string
                        type: object
                      hypervisorType:
                        enum:
                        - hyperv
                        - ironic
                        - lxc
                        - qemu
                        - uml
                        - vmware
                        - xen
                        type: string
                      minDiskGB:
                        description: The smallest root disk that the image runs on.
                        format: int32
                        minimum: 1
                        type: integer
                      minMemoryMB:
                        description: The least memory that the image runs in.
                        format: int32
                        minimum: 1
                        type: integer
                      operatingSystem:
                        properties:
                          distro:
                            enum:
                            - arch
                            - centos
                            - debian
                            - fedora
                            - freebsd
                            - gentoo
                            - mandrake
                            - mandriva
                            - mes
                            - msdos
                            - netbsd
                            - netware
                            - openbsd
                            - opensolaris
                            - opensuse
                            - rocky
                            - rhel
                            - sled
                            - ubuntu
                            - windows
                            type: string
                          version:
                            maxLength: 255
                            type: string
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: properties is immutable
                      rule: self == oldSelf
                  protected:
                    description: Whether Glance refuses to delete the image. False when unset.
                    type: boolean
                  tags:
                    description: The complete set of tags.
                    items:
                      maxLength: 255
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: set
                  visibility:
                    description: Who can see the image. Left alone when unset.
                    enum:
                    - public
                    - private
                    - shared
                    - community
                    type: string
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
            - message: resource.content must be specified when not importing
              rule: "!has(self.resource) || has(self.resource.content)"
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
              downloadAttempts:
                description: How many transfers of the content were begun.
                format: int32
                type: integer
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
                  hash:
                    description: Of the bytes that Glance stores.
                    properties:
                      algorithm:
                        type: string
                      value:
                        type: string
                    type: object
                  name:
                    type: string
                  protected:
                    type: boolean
                  sizeB:
                    format: int64
                    type: integer
                  status:
                    type: string
                  tags:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  virtualSizeB:
                    description: In ORC's schema, and never in its status.
                    format: int64
                    type: integer
                  visibility:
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
