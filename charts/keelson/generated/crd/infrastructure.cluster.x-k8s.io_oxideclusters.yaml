---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  labels:
    cluster.x-k8s.io/provider: infrastructure-oxide
    cluster.x-k8s.io/v1beta2: v1alpha1
    clusterctl.cluster.x-k8s.io: ""
  name: oxideclusters.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: OxideCluster
    listKind: OxideClusterList
    plural: oxideclusters
    singular: oxidecluster
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='FloatingIPAttached')].reason
      name: Attachment
      type: string
    - jsonPath: .spec.controlPlaneEndpoint.host
      name: Endpoint
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: >-
          The endpoint, anti-affinity group and firewall rule of a Cluster API Cluster.
          Once it is provisioned, `project`, `vpc`, `subnet` and `controlPlaneEndpoint` are
          immutable.
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            properties:
              apiServerFirewallRule:
                description: If present, a VPC firewall rule opens the endpoint's port on the subnet.
                properties:
                  allowedCIDRs:
                    description: >-
                      The networks that may connect. None means all. Nodes connect from their own
                      external addresses.
                    items:
                      format: cidr
                      maxLength: 64
                      type: string
                    maxItems: 256
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              controlPlaneAntiAffinityPolicy:
                description: >-
                  Puts each control plane machine on a sled of its own. When none is left,
                  `allow` shares a sled and `fail` waits for one.
                enum:
                - allow
                - fail
                type: string
              controlPlaneEndpoint:
                description: Where the API server is reached. Keelson fills in what is left out.
                minProperties: 1
                properties:
                  host:
                    description: >-
                      A DNS name, or an address. A floating IP that has the address is used and kept;
                      otherwise one is allocated.
                    maxLength: 512
                    minLength: 1
                    type: string
                  port:
                    description: >-
                      6443 if unset. It has to be kubeadm's `bindPort`, since a floating IP does not
                      translate ports.
                    format: int32
                    maximum: 65535
                    minimum: 1
                    type: integer
                type: object
              credentialsRef:
                description: >-
                  A Secret with the keys `oxide-host` and `oxide-token`, and optionally a PEM
                  bundle under `oxide-ca-cert`.
                properties:
                  name:
                    maxLength: 253
                    minLength: 1
                    type: string
                  namespace:
                    description: >-
                      A Secret in another namespace has to allow this one in its annotation
                      `keelson.dev/allowed-namespaces`.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                - namespace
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
              externalEndpoint:
                description: >-
                  Something else serves the endpoint, so no floating IP is used. Implied by a
                  host that is a DNS name, unless `floatingIP` is set.
                type: boolean
              floatingIP:
                description: >-
                  The name or ID of an existing floating IP for the endpoint. It is kept when the
                  cluster is deleted.
                maxLength: 63
                minLength: 1
                type: string
              ipPool:
                description: >-
                  The pool for a new floating IP, unless the endpoint has a host. Empty means the
                  silo's default.
                maxLength: 63
                type: string
              ipType:
                description: Picks among the silo's default pools.
                enum:
                - v4
                - v6
                type: string
              project:
                description: The name or ID of an existing project.
                maxLength: 63
                minLength: 1
                type: string
              subnet:
                description: The name of an existing subnet of that VPC.
                maxLength: 63
                minLength: 1
                type: string
              vpc:
                description: The name of an existing VPC.
                maxLength: 63
                minLength: 1
                type: string
            required:
            - project
            - vpc
            - subnet
            - credentialsRef
            type: object
            x-kubernetes-validations:
            - message: floatingIP and externalEndpoint exclude each other
              rule: "!has(self.floatingIP) || !has(self.externalEndpoint) || !self.externalEndpoint"
          status:
            properties:
              antiAffinityGroup:
                description: The control plane's group.
                properties:
                  id:
                    type: string
                  name:
                    type: string
                  policy:
                    description: The policy in force, which the rack cannot change.
                    type: string
                type: object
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
              floatingIP:
                description: The floating IP behind the endpoint.
                properties:
                  address:
                    type: string
                  id:
                    type: string
                  instanceID:
                    description: The instance that holds it.
                    type: string
                  owned:
                    description: Whether it is deleted with the cluster.
                    type: boolean
                type: object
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
        x-kubernetes-validations:
        - message: project is immutable once the cluster is provisioned
          rule: "!oldSelf.?status.?initialization.?provisioned.orValue(false) || !has(oldSelf.spec.project) || (has(self.spec.project) ? has(oldSelf.spec.project) && self.spec.project == oldSelf.spec.project : !has(oldSelf.spec.project))"
        - message: vpc is immutable once the cluster is provisioned
          rule: "!oldSelf.?status.?initialization.?provisioned.orValue(false) || !has(oldSelf.spec.vpc) || (has(self.spec.vpc) ? has(oldSelf.spec.vpc) && self.spec.vpc == oldSelf.spec.vpc : !has(oldSelf.spec.vpc))"
        - message: subnet is immutable once the cluster is provisioned
          rule: "!oldSelf.?status.?initialization.?provisioned.orValue(false) || !has(oldSelf.spec.subnet) || (has(self.spec.subnet) ? has(oldSelf.spec.subnet) && self.spec.subnet == oldSelf.spec.subnet : !has(oldSelf.spec.subnet))"
        - message: controlPlaneEndpoint is immutable once the cluster is provisioned
          rule: "!oldSelf.?status.?initialization.?provisioned.orValue(false) || !has(oldSelf.spec.controlPlaneEndpoint) || (has(self.spec.controlPlaneEndpoint) ? has(oldSelf.spec.controlPlaneEndpoint) && self.spec.controlPlaneEndpoint == oldSelf.spec.controlPlaneEndpoint : !has(oldSelf.spec.controlPlaneEndpoint))"
    served: true
    storage: true
    subresources:
      status: {}
