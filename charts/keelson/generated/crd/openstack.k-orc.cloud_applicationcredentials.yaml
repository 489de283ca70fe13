---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: applicationcredentials.openstack.k-orc.cloud
spec:
  group: openstack.k-orc.cloud
  names:
    categories:
    - openstack
    kind: ApplicationCredential
    listKind: ApplicationCredentialList
    plural: applicationcredentials
    singular: applicationcredential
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
        description: A Keystone application credential, for the project of the credentials.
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
                    minProperties: 2
                    properties:
                      description:
                        description: The whole description.
                        maxLength: 1024
                        type: string
                      name:
                        description: The name in the cloud. A managed resource takes the object's name by default.
                        maxLength: 255
                        minLength: 1
                        pattern: ^[^,]+$
                        type: string
                      userRef:
                        description: The User who owns the credential.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - userRef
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
                  accessRules:
                    description: The only calls that the credential may make.
                    items:
                      minProperties: 1
                      properties:
                        method:
                          description: The HTTP method.
                          enum:
                          - CONNECT
                          - DELETE
                          - GET
                          - HEAD
                          - OPTIONS
                          - PATCH
                          - POST
                          - PUT
                          - TRACE
                          type: string
                        path:
                          description: The API path, in which `*` stands for one segment and `**` for several.
                          maxLength: 1024
                          type: string
                        serviceRef:
                          description: The Service that may be called.
                          maxLength: 253
                          minLength: 1
                          type: string
                      type: object
                    maxItems: 256
                    type: array
                    x-kubernetes-list-type: atomic
                  description:
                    description: Free text about the resource.
                    maxLength: 255
                    minLength: 1
                    type: string
                  expiresAt:
                    description: When the credential stops working. Never, when unset.
                    format: date-time
                    type: string
                  name:
                    description: The name in the cloud. A managed resource takes the object's name by default.
                    maxLength: 255
                    minLength: 1
                    pattern: ^[^,]+$
                    type: string
                  roleRefs:
                    description: >-
                      The Roles that the credential has. When unset, all that the user has in the
                      project.
                    items:
                      maxLength: 253
                      minLength: 1
                      type: string
                    maxItems: 256
                    type: array
                    x-kubernetes-list-type: atomic
                  secretRef:
                    description: >-
                      A Secret with the credential's secret under the key `value`. It is read once,
                      at creation.
                    maxLength: 253
                    minLength: 1
                    type: string
                  unrestricted:
                    description: Whether the credential may create and delete other credentials and trusts.
                    type: boolean
                  userRef:
                    description: >-
                      The User who owns the credential. Keystone requires that to be the user in
                      `cloudCredentialsRef`.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - userRef
                - secretRef
                type: object
                x-kubernetes-validations:
                - message: ApplicationCredentialResourceSpec is immutable
                  rule: self == oldSelf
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
                  accessRules:
                    items:
                      properties:
                        id:
                          type: string
                        method:
                          type: string
                        path:
                          type: string
                        service:
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  description:
                    description: Left out of status when it is empty or zero.
                    type: string
                  expiresAt:
                    format: date-time
                    type: string
                  name:
                    type: string
                  projectID:
                    type: string
                  roles:
                    items:
                      properties:
                        domainID:
                          description: Left out of status when it is empty or zero.
                          type: string
                        id:
                          type: string
                        name:
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  unrestricted:
                    type: boolean
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
