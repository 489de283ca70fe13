---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hostclusters.pcd.keelson.dev
spec:
  group: pcd.keelson.dev
  names:
    categories:
    - pcd
    kind: HostCluster
    listKind: HostClusterList
    plural: hostclusters
    singular: hostcluster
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
        description: A cluster of hypervisors, which is also an availability zone.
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
                    description: The cluster's name.
                    maxLength: 512
                    minLength: 1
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
                  autoResourceRebalancing:
                    description: Moves VMs between hosts. When unset, off at first and then left alone.
                    properties:
                      enabled:
                        description: Whether it is on.
                        type: boolean
                      rebalancingFrequencyMins:
                        description: The minutes between runs. resmgr's default is 10.
                        format: int32
                        minimum: 1
                        type: integer
                      rebalancingStrategy:
                        description: "`vm_workload_consolidation` or `node_resource_consolidation`."
                        enum:
                        - vm_workload_consolidation
                        - node_resource_consolidation
                        type: string
                    required:
                    - enabled
                    type: object
                  cpu:
                    description: The CPU that VMs see. When unset, the default at first and then left alone.
                    properties:
                      mode:
                        description: Such as `custom`. The default when unset.
                        maxLength: 255
                        minLength: 1
                        type: string
                      model:
                        description: The model for the mode `custom`.
                        maxLength: 255
                        minLength: 1
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: model is required for the mode custom, and only for it
                      rule: has(self.model) == (has(self.mode) && self.mode == 'custom')
                  createRetryPeriod:
                    default: 8m
                    description: How long to retry the errors with which a new region answers the create.
                    maxLength: 32
                    pattern: ^([0-9]{1,6}(ms|s|m|h))+$
                    type: string
                  gpu:
                    description: GPU support. When unset, off at first and then left alone.
                    properties:
                      enabled:
                        description: Whether it is on.
                        type: boolean
                      mode:
                        description: Such as `passthrough`.
                        maxLength: 1024
                        type: string
                    required:
                    - enabled
                    type: object
                  name:
                    description: >-
                      The name in resmgr, and of the hosts' availability zone. The object's name when
                      unset.
                    maxLength: 253
                    minLength: 1
                    pattern: ^[^/]*[^/.][^/]*$
                    type: string
                    x-kubernetes-validations:
                    - message: name is immutable
                      rule: self == oldSelf
                  vmHighAvailability:
                    description: >-
                      Restarts the VMs of a failed host elsewhere. When unset, off at first and then
                      left alone.
                    properties:
                      enabled:
                        description: Whether it is on.
                        type: boolean
                    required:
                    - enabled
                    type: object
                type: object
                x-kubernetes-validations:
                - message: name is immutable
                  rule: has(self.name) == has(oldSelf.name)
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
                  aggregateID:
                    format: int64
                    type: integer
                  autoResourceRebalancing:
                    properties:
                      enabled:
                        description: Whether it is on.
                        type: boolean
                      rebalancingFrequencyMins:
                        description: The minutes between runs. resmgr's default is 10.
                        format: int32
                        type: integer
                      rebalancingStrategy:
                        description: "`vm_workload_consolidation` or `node_resource_consolidation`."
                        type: string
                    type: object
                  cpu:
                    properties:
                      mode:
                        description: Such as `custom`. The default when unset.
                        type: string
                      model:
                        description: The model for the mode `custom`.
                        type: string
                    type: object
                  gpu:
                    properties:
                      enabled:
                        description: Whether it is on.
                        type: boolean
                      mode:
                        description: Such as `passthrough`.
                        type: string
                    type: object
                  hostIDs:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  name:
                    type: string
                  vmHighAvailability:
                    properties:
                      enabled:
                        description: Whether it is on.
                        type: boolean
                    type: object
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
