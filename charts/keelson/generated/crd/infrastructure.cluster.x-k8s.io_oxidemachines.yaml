---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    cluster.x-k8s.io/provider: infrastructure-oxide
    cluster.x-k8s.io/v1beta2: v1alpha1
    clusterctl.cluster.x-k8s.io: ""
  name: oxidemachines.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: OxideMachine
    listKind: OxideMachineList
    plural: oxidemachines
    singular: oxidemachine
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .metadata.labels.cluster\.x-k8s\.io/cluster-name
      name: Cluster
      type: string
    - jsonPath: .spec.providerID
      name: ProviderID
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: The instance and disks of a Cluster API Machine.
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              antiAffinityGroups:
                description: Names or IDs of existing groups, which the instance joins at creation.
                items:
                  maxLength: 63
                  minLength: 1
                  type: string
                maxItems: 16
                type: array
                x-kubernetes-list-type: set
              dataDisks:
                description: Blank disks, which are deleted with the machine.
                items:
                  properties:
                    blockSize:
                      default: 4096
                      description: In bytes.
                      enum:
                      - 512
                      - 2048
                      - 4096
                      format: int64
                      type: integer
                    size:
                      description: Such as `100Gi`.
                      maxLength: 32
                      pattern: ^\+?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[mkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                      x-kubernetes-int-or-string: true
                      x-kubernetes-validations:
                      - message: must be a whole number of GiB, from 1Gi to 1023Gi
                        rule: "[type(self) == int ? int(self) : int(quantity(self).asApproximateFloat())].all(b, b % 1073741824 == 0 && b >= 1073741824 && b <= 1098437885952)"
                  required:
                  - size
                  type: object
                maxItems: 11
                type: array
                x-kubernetes-list-type: atomic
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
              diskSize:
                description: The size of the boot disk.
                maxLength: 32
                pattern: ^\+?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[mkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a whole number of GiB, from 1Gi to 1023Gi
                  rule: "[type(self) == int ? int(self) : int(quantity(self).asApproximateFloat())].all(b, b % 1073741824 == 0 && b >= 1073741824 && b <= 1098437885952)"
              imageID:
                description: The boot image's ID, or its name in the project or else in the silo.
                maxLength: 63
                minLength: 1
                type: string
              ipPool:
                description: >-
                  A pool from which the instance gets an ephemeral external IP. Empty means that
                  it gets none.
                maxLength: 63
                type: string
              memory:
                description: Such as `8Gi`.
                maxLength: 32
                pattern: ^\+?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[mkMGTPE]|[eE][-+]?[0-9]{1,2})?$
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: must be a whole number of GiB, from 1Gi to 1536Gi
                  rule: "[type(self) == int ? int(self) : int(quantity(self).asApproximateFloat())].all(b, b % 1073741824 == 0 && b >= 1073741824 && b <= 1649267441664)"
              nCPUs:
                description: The number of vCPUs.
                format: int64
                maximum: 254
                minimum: 1
                type: integer
              providerID:
                description: "`oxide://` and the instance's ID. Keelson fills it in."
                maxLength: 512
                pattern: ^(oxide://[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?$
                type: string
              sshPublicKeys:
                description: Names or IDs of SSH keys that the token's user has stored in the rack.
                items:
                  maxLength: 63
                  minLength: 1
                  type: string
                maxItems: 100
                type: array
                x-kubernetes-list-type: set
            required:
            - nCPUs
            - memory
            - diskSize
            - imageID
            type: object
            x-kubernetes-validations:
            - message: antiAffinityGroups is immutable once the instance exists; replace the machine
              rule: "!has(oldSelf.providerID) || oldSelf.providerID == '' || (has(self.antiAffinityGroups) ? has(oldSelf.antiAffinityGroups) && self.antiAffinityGroups == oldSelf.antiAffinityGroups : !has(oldSelf.antiAffinityGroups))"
            - message: dataDisks is immutable once the instance exists; replace the machine
              rule: "!has(oldSelf.providerID) || oldSelf.providerID == '' || (has(self.dataDisks) ? has(oldSelf.dataDisks) && self.dataDisks == oldSelf.dataDisks : !has(oldSelf.dataDisks))"
            - message: diskSize is immutable once the instance exists; replace the machine
              rule: "!has(oldSelf.providerID) || oldSelf.providerID == '' || (has(self.diskSize) ? has(oldSelf.diskSize) && self.diskSize == oldSelf.diskSize : !has(oldSelf.diskSize))"
            - message: imageID is immutable once the instance exists; replace the machine
              rule: "!has(oldSelf.providerID) || oldSelf.providerID == '' || (has(self.imageID) ? has(oldSelf.imageID) && self.imageID == oldSelf.imageID : !has(oldSelf.imageID))"
            - message: ipPool is immutable once the instance exists; replace the machine
              rule: "!has(oldSelf.providerID) || oldSelf.providerID == '' || (has(self.ipPool) ? has(oldSelf.ipPool) && self.ipPool == oldSelf.ipPool : !has(oldSelf.ipPool))"
            - message: memory is immutable once the instance exists; replace the machine
              rule: "!has(oldSelf.providerID) || oldSelf.providerID == '' || (has(self.memory) ? has(oldSelf.memory) && self.memory == oldSelf.memory : !has(oldSelf.memory))"
            - message: nCPUs is immutable once the instance exists; replace the machine
              rule: "!has(oldSelf.providerID) || oldSelf.providerID == '' || (has(self.nCPUs) ? has(oldSelf.nCPUs) && self.nCPUs == oldSelf.nCPUs : !has(oldSelf.nCPUs))"
            - message: providerID is immutable once the instance exists; replace the machine
              rule: "!has(oldSelf.providerID) || oldSelf.providerID == '' || (has(self.providerID) ? has(oldSelf.providerID) && self.providerID == oldSelf.providerID : !has(oldSelf.providerID))"
            - message: sshPublicKeys is immutable once the instance exists; replace the machine
              rule: "!has(oldSelf.providerID) || oldSelf.providerID == '' || (has(self.sshPublicKeys) ? has(oldSelf.sshPublicKeys) && self.sshPublicKeys == oldSelf.sshPublicKeys : !has(oldSelf.sshPublicKeys))"
          status:
            properties:
              addresses:
                description: The instance's private addresses, and its ephemeral external one.
                items:
                  properties:
                    address:
                      type: string
                    type:
                      description: "`InternalIP` or `ExternalIP`."
                      type: string
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              conditions:
                description: Cluster API copies `Ready` to `InfrastructureReady`.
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
              initialization:
                properties:
                  provisioned:
                    description: True from the first time that it was ready.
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
