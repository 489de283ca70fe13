---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: disks.ovirt.keelson.dev
spec:
  group: ovirt.keelson.dev
  names:
    categories:
    - ovirt
    kind: Disk
    listKind: DiskList
    plural: disks
    singular: disk
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.id
      name: ID
      type: string
    - jsonPath: .status.conditions[?(@.type=='Available')].status
      name: Available
      type: string
    - jsonPath: .status.resource.sizeGiB
      name: GiB
      type: string
    - jsonPath: .status.conditions[?(@.type=='Progressing')].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A virtual disk, blank or filled from an image.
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
                      name:
                        maxLength: 255
                        minLength: 1
                        type: string
                      storageDomain:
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
                  description:
                    maxLength: 4000
                    type: string
                  format:
                    description: When unset it is `cow`, or `raw` for a shareable disk.
                    enum:
                    - cow
                    - raw
                    type: string
                    x-kubernetes-validations:
                    - message: format is immutable
                      rule: self == oldSelf
                  name:
                    maxLength: 255
                    minLength: 1
                    type: string
                  shareable:
                    description: Several VMs may attach the disk. It has to be raw.
                    type: boolean
                  sizeGiB:
                    description: A smaller disk grows to this size. A disk never shrinks.
                    format: int32
                    maximum: 1048576
                    minimum: 1
                    type: integer
                  sparse:
                    description: >-
                      Allocate space as it is used. When unset it is true, except for a raw disk on
                      block storage.
                    type: boolean
                    x-kubernetes-validations:
                    - message: sparse is immutable
                      rule: self == oldSelf
                  storageDomain:
                    maxLength: 255
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: storageDomain is immutable
                      rule: self == oldSelf
                  url:
                    description: A raw or qcow2 image to fill a new disk with. The disk gets its format.
                    maxLength: 2048
                    pattern: ^https?://
                    type: string
                    x-kubernetes-validations:
                    - message: url is immutable
                      rule: self == oldSelf
                  wipeAfterDelete:
                    type: boolean
                required:
                - storageDomain
                type: object
                x-kubernetes-validations:
                - message: sizeGiB or url is required
                  rule: has(self.sizeGiB) || has(self.url)
                - message: format may not be set with url
                  rule: "!has(self.format) || !has(self.url)"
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
                    type: string
                  format:
                    type: string
                  name:
                    type: string
                  shareable:
                    type: boolean
                  sizeBytes:
                    format: int64
                    type: integer
                  sizeGiB:
                    description: Rounded up.
                    format: int64
                    type: integer
                  sparse:
                    type: boolean
                  status:
                    type: string
                  storageDomainID:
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
