---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: endpoints.openstack.k-orc.cloud
spec:
  group: openstack.k-orc.cloud
  names:
    categories:
    - openstack
    kind: Endpoint
    listKind: EndpointList
    plural: endpoints
    singular: endpoint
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
        description: An endpoint in Keystone's catalog. It is created without a region.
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
                      interface:
                        description: Whom the endpoint is for.
                        enum:
                        - admin
                        - internal
                        - public
                        type: string
                      serviceRef:
                        description: The Service that the endpoint belongs to.
                        maxLength: 253
                        minLength: 1
                        type: string
                      url:
                        description: The whole URL.
                        maxLength: 1024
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
                  description:
                    description: Free text about the resource.
                    maxLength: 255
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: description is immutable
                      rule: self == oldSelf
                  enabled:
                    description: >-
                      Whether the endpoint is in the catalog. When unset, a new one is, and an
                      existing one is left alone.
                    type: boolean
                  interface:
                    description: Whom the endpoint is for.
                    enum:
                    - admin
                    - internal
                    - public
                    type: string
                  serviceRef:
                    description: The Service that the endpoint belongs to.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: serviceRef is immutable
                      rule: self == oldSelf
                  url:
                    description: Where clients reach the service.
                    maxLength: 1024
                    type: string
                required:
                - serviceRef
                - interface
                - url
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
                  enabled:
                    type: boolean
                  interface:
                    type: string
                  serviceID:
                    type: string
                  url:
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
