---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: floatingips.openstack.k-orc.cloud
spec:
  group: openstack.k-orc.cloud
  names:
    categories:
    - openstack
    kind: FloatingIP
    listKind: FloatingIPList
    plural: floatingips
    singular: floatingip
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.id
      name: ID
      type: string
    - jsonPath: .status.conditions[?(@.type=='Available')].status
      name: Available
      type: string
    - jsonPath: .status.resource.floatingIP
      name: Address
      type: string
    - jsonPath: .status.conditions[?(@.type=='Progressing')].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A Neutron floating IP.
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
                      description:
                        description: Free text about the resource.
                        maxLength: 255
                        minLength: 1
                        type: string
                      floatingIP:
                        maxLength: 45
                        minLength: 1
                        type: string
                      floatingNetworkRef:
                        description: The Network that the address is from.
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
                      portRef:
                        description: The Port that it forwards to.
                        maxLength: 253
                        minLength: 1
                        type: string
                      projectRef:
                        description: The Project that owns it.
                        maxLength: 253
                        minLength: 1
                        type: string
                      status:
                        maxLength: 1024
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
                  allowPortChange:
                    description: >-
                      Lets `portRef` and `fixedIP` change, and keeps the address on that port, or on
                      none if there is no `portRef`.
                    type: boolean
                  description:
                    description: Free text about the resource.
                    maxLength: 255
                    minLength: 1
                    type: string
                  fixedIP:
                    description: >-
                      Which of the port's addresses to forward to. Immutable without
                      `allowPortChange`.
                    maxLength: 45
                    minLength: 1
                    type: string
                  floatingIP:
                    description: The address to ask for. Neutron chooses when unset.
                    maxLength: 45
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: floatingIP is immutable
                      rule: self == oldSelf
                  floatingNetworkRef:
                    description: The external Network to take the address from.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: floatingNetworkRef is immutable
                      rule: self == oldSelf
                  floatingSubnetRef:
                    description: The external Subnet to take the address from.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: floatingSubnetRef is immutable
                      rule: self == oldSelf
                  portRef:
                    description: The Port to forward to. Immutable without `allowPortChange`.
                    maxLength: 253
                    minLength: 1
                    type: string
                  projectRef:
                    description: The Project to create the floating IP in.
                    maxLength: 253
                    minLength: 1
                    type: string
                    x-kubernetes-validations:
                    - message: projectRef is immutable
                      rule: self == oldSelf
                  tags:
                    description: The complete set of tags.
                    items:
                      maxLength: 255
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: set
                type: object
                x-kubernetes-validations:
                - message: Exactly one of 'floatingNetworkRef' or 'floatingSubnetRef' must be set
                  rule: has(self.floatingNetworkRef) != has(self.floatingSubnetRef)
                - fieldPath: .portRef
                  message: portRef is immutable
                  rule: >-
                    (has(self.allowPortChange) && self.allowPortChange) || !has(self.portRef) ||
                    !has(oldSelf.portRef) || self.portRef == oldSelf.portRef
                - fieldPath: .fixedIP
                  message: fixedIP is immutable
                  rule: >-
                    (has(self.allowPortChange) && self.allowPortChange) || !has(self.fixedIP) ||
                    !has(oldSelf.fixedIP) || self.fixedIP == oldSelf.fixedIP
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
                  createdAt:
                    format: date-time
                    type: string
                  description:
                    description: Left out of status when it is empty or zero.
                    type: string
                  fixedIP:
                    type: string
                  floatingIP:
                    type: string
                  floatingNetworkID:
                    type: string
                  portID:
                    type: string
                  projectID:
                    type: string
                  revisionNumber:
                    format: int64
                    type: integer
                  routerID:
                    type: string
                  status:
                    type: string
                  tags:
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  tenantID:
                    type: string
                  updatedAt:
                    format: date-time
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
