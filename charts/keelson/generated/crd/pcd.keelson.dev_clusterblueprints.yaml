---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterblueprints.pcd.keelson.dev
spec:
  group: pcd.keelson.dev
  names:
    categories:
    - pcd
    kind: ClusterBlueprint
    listKind: ClusterBlueprintList
    plural: clusterblueprints
    singular: clusterblueprint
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
        description: >-
          The region's networking and storage. A field that is unset is left alone, and
          deleting the object keeps the blueprint unless `onDelete` is `delete`.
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
                        description: The name in resmgr.
                        maxLength: 255
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                  id:
                    description: The blueprint's name.
                    maxLength: 512
                    minLength: 1
                    type: string
                type: object
              managedOptions:
                description: Options for a managed object.
                properties:
                  onDelete:
                    default: detach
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
                  dnsDomainName:
                    description: The suffix of VM names inside the region.
                    maxLength: 1024
                    type: string
                  imageLibrarySharedStorage:
                    description: Whether every image library host sees that storage.
                    type: boolean
                  imageLibraryStorage:
                    description: Where images are kept, such as the name of a volume type.
                    maxLength: 1024
                    type: string
                  imageLibraryVolumeTypeRef:
                    description: The VolumeType in which images are kept.
                    maxLength: 253
                    minLength: 1
                    type: string
                  instanceSharedStorage:
                    description: Whether every hypervisor sees that folder.
                    type: boolean
                  name:
                    description: The name in resmgr. The object's name when unset.
                    maxLength: 253
                    minLength: 1
                    pattern: ^[^/]*[^/.][^/]*$
                    type: string
                    x-kubernetes-validations:
                    - message: name is immutable
                      rule: self == oldSelf
                  storageBackends:
                    additionalProperties:
                      additionalProperties:
                        properties:
                          config:
                            description: The driver's options. Booleans must not be quoted.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          configFrom:
                            additionalProperties:
                              properties:
                                format:
                                  description: "`text`, the default, sends a string, less any final line break. `json` keeps a boolean, number or list."
                                  enum:
                                  - text
                                  - json
                                  type: string
                                key:
                                  description: The key in that Secret.
                                  maxLength: 255
                                  minLength: 1
                                  type: string
                                secretName:
                                  description: A Secret in the same namespace.
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                              required:
                              - secretName
                              - key
                              type: object
                            description: Options whose values are in Secrets.
                            type: object
                          driver:
                            description: A built-in name such as `NFS`, or the class path of a Cinder driver.
                            maxLength: 255
                            minLength: 1
                            type: string
                        required:
                        - driver
                        type: object
                      type: object
                    description: "By backend name and then by configuration name: `driver`, its options in `config`, and in `configFrom` those from Secrets, each as `secretName`, `key` and `format`. When set, it replaces the region's backends."
                    type: object
                  virtualNetworking:
                    description: How tenant networks are carried.
                    properties:
                      enabled:
                        description: Whether projects can create their own networks.
                        type: boolean
                      underlayType:
                        description: "`vlan`, `vxlan` or `geneve`."
                        enum:
                        - vlan
                        - vxlan
                        - geneve
                        type: string
                      vnidRange:
                        description: The segmentation IDs to use, as `low:high`.
                        pattern: ^[0-9]{1,8}:[0-9]{1,8}$
                        type: string
                    type: object
                  vmStorage:
                    description: The folder for ephemeral disks on each hypervisor.
                    maxLength: 1024
                    type: string
                  vncFloatingIP:
                    description: The address of VM consoles. Empty text clears it.
                    maxLength: 1024
                    type: string
                type: object
                x-kubernetes-validations:
                - message: name is immutable
                  rule: has(self.name) == has(oldSelf.name)
                - message: imageLibraryStorage and imageLibraryVolumeTypeRef exclude each other
                  rule: "!has(self.imageLibraryStorage) || !has(self.imageLibraryVolumeTypeRef)"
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
                  dnsDomainName:
                    type: string
                  imageLibrarySharedStorage:
                    type: boolean
                  imageLibraryStorage:
                    type: string
                  instanceSharedStorage:
                    type: boolean
                  name:
                    type: string
                  storageBackends:
                    description: Without their options, which hold passwords.
                    items:
                      description: One configuration, without its options.
                      properties:
                        configuration:
                          description: What a `persistent-storage` role's `backends` names.
                          type: string
                        driver:
                          type: string
                        name:
                          description: What a volume type's `volume_backend_name` names.
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  virtualNetworking:
                    properties:
                      enabled:
                        description: Whether projects can create their own networks.
                        type: boolean
                      underlayType:
                        description: "`vlan`, `vxlan` or `geneve`."
                        type: string
                      vnidRange:
                        description: The segmentation IDs to use, as `low:high`.
                        type: string
                    type: object
                  vmStorage:
                    type: string
                  vncFloatingIP:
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
