# Written by 'make generate'.
---
# Source: keelson/templates/disruption-budget.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: keelson
  namespace: "keelson-system"
  labels:
    app.kubernetes.io/name: keelson
    app.kubernetes.io/instance: "keelson"
    app.kubernetes.io/version: "0.1.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: keelson
      app.kubernetes.io/instance: "keelson"
---
# Source: keelson/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: keelson
  namespace: "keelson-system"
  labels:
    app.kubernetes.io/name: keelson
    app.kubernetes.io/instance: "keelson"
    app.kubernetes.io/version: "0.1.0"
---
# Source: keelson/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: keelson
    app.kubernetes.io/name: keelson
    app.kubernetes.io/version: 0.1.0
  name: keelson-manager
rules:
  # A patch places or lifts the finalizer that guards credentials in use.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch, patch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  - apiGroups:
    - openstack.k-orc.cloud
    resources:
    - routerinterfaces
    verbs:
    - create
    - delete
  - apiGroups:
    - openstack.k-orc.cloud
    resources:
    - addressscopes
    - applicationcredentials
    - domains
    - endpoints
    - flavors
    - floatingips
    - groups
    - images
    - keypairs
    - networks
    - ports
    - projects
    - roleassignments
    - roles
    - routerinterfaces
    - routers
    - securitygroups
    - servergroups
    - servers
    - services
    - sharenetworks
    - subnets
    - trunks
    - users
    - volumes
    - volumetypes
    verbs:
    - list
    - watch
    - patch
  - apiGroups:
    - openstack.k-orc.cloud
    resources:
    - addressscopes/status
    - applicationcredentials/status
    - domains/status
    - endpoints/status
    - flavors/status
    - floatingips/status
    - groups/status
    - images/status
    - keypairs/status
    - networks/status
    - ports/status
    - projects/status
    - roleassignments/status
    - roles/status
    - routerinterfaces/status
    - routers/status
    - securitygroups/status
    - servergroups/status
    - servers/status
    - services/status
    - sharenetworks/status
    - subnets/status
    - trunks/status
    - users/status
    - volumes/status
    - volumetypes/status
    verbs:
    - patch
  - apiGroups:
    - openstack.k-orc.cloud
    resources:
    - subnets/finalizers
    verbs:
    - update
  - apiGroups:
    - ovirt.keelson.dev
    resources:
    - affinitygroupmembers
    - affinitygroups
    - diskattachments
    - disks
    - nics
    - tagassignments
    - tags
    - templates
    - vms
    - vmstarts
    verbs:
    - list
    - watch
    - patch
  - apiGroups:
    - ovirt.keelson.dev
    resources:
    - affinitygroupmembers/status
    - affinitygroups/status
    - diskattachments/status
    - disks/status
    - nics/status
    - tagassignments/status
    - tags/status
    - templates/status
    - vms/status
    - vmstarts/status
    verbs:
    - patch
  - apiGroups:
    - cluster.x-k8s.io
    resources:
    - clusters
    - machines
    verbs:
    - list
    - watch
  - apiGroups:
    - infrastructure.cluster.x-k8s.io
    resources:
    - oxideclusters
    - oxideclustertemplates
    - oxidemachines
    - oxidemachinetemplates
    verbs:
    - list
    - watch
    - patch
  - apiGroups:
    - infrastructure.cluster.x-k8s.io
    resources:
    - oxideclusters/status
    - oxideclustertemplates/status
    - oxidemachines/status
    - oxidemachinetemplates/status
    verbs:
    - patch
  - apiGroups:
    - pcd.keelson.dev
    resources:
    - clusterblueprints
    - hostclusterroles
    - hostclusters
    - hostconfigassignments
    - hostconfigs
    - hostroles
    - hosts
    verbs:
    - list
    - watch
    - patch
  - apiGroups:
    - pcd.keelson.dev
    resources:
    - clusterblueprints/status
    - hostclusterroles/status
    - hostclusters/status
    - hostconfigassignments/status
    - hostconfigs/status
    - hostroles/status
    - hosts/status
    verbs:
    - patch
---
# Source: keelson/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/instance: keelson
    app.kubernetes.io/name: keelson
    app.kubernetes.io/version: 0.1.0
  name: keelson-metrics-auth
rules:
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
---
# Source: keelson/templates/user-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: keelson-edit
  labels:
    app.kubernetes.io/name: keelson
    app.kubernetes.io/instance: "keelson"
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [openstack.k-orc.cloud]
    resources:
      - addressscopes
      - applicationcredentials
      - domains
      - endpoints
      - flavors
      - floatingips
      - groups
      - images
      - keypairs
      - networks
      - ports
      - projects
      - roleassignments
      - roles
      - routerinterfaces
      - routers
      - securitygroups
      - servergroups
      - servers
      - services
      - sharenetworks
      - subnets
      - trunks
      - users
      - volumes
      - volumetypes
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [ovirt.keelson.dev]
    resources:
      - affinitygroupmembers
      - affinitygroups
      - diskattachments
      - disks
      - nics
      - tagassignments
      - tags
      - templates
      - vms
      - vmstarts
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    resources:
      - oxideclusters
      - oxideclustertemplates
      - oxidemachines
      - oxidemachinetemplates
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [pcd.keelson.dev]
    resources:
      - clusterblueprints
      - hostclusterroles
      - hostclusters
      - hostconfigassignments
      - hostconfigs
      - hostroles
      - hosts
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
---
# Source: keelson/templates/user-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: keelson-view
  labels:
    app.kubernetes.io/name: keelson
    app.kubernetes.io/instance: "keelson"
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [openstack.k-orc.cloud]
    resources:
      - addressscopes
      - applicationcredentials
      - domains
      - endpoints
      - flavors
      - floatingips
      - groups
      - images
      - keypairs
      - networks
      - ports
      - projects
      - roleassignments
      - roles
      - routerinterfaces
      - routers
      - securitygroups
      - servergroups
      - servers
      - services
      - sharenetworks
      - subnets
      - trunks
      - users
      - volumes
      - volumetypes
    verbs: [get, list, watch]
  - apiGroups: [ovirt.keelson.dev]
    resources:
      - affinitygroupmembers
      - affinitygroups
      - diskattachments
      - disks
      - nics
      - tagassignments
      - tags
      - templates
      - vms
      - vmstarts
    verbs: [get, list, watch]
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    resources:
      - oxideclusters
      - oxideclustertemplates
      - oxidemachines
      - oxidemachinetemplates
    verbs: [get, list, watch]
  - apiGroups: [pcd.keelson.dev]
    resources:
      - clusterblueprints
      - hostclusterroles
      - hostclusters
      - hostconfigassignments
      - hostconfigs
      - hostroles
      - hosts
    verbs: [get, list, watch]
---
# Source: keelson/templates/user-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: keelson-metrics-reader
  labels:
    app.kubernetes.io/name: keelson
    app.kubernetes.io/instance: "keelson"
    app.kubernetes.io/version: "0.1.0"
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
---
# Source: keelson/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: keelson
    app.kubernetes.io/name: keelson
    app.kubernetes.io/version: 0.1.0
  name: keelson-manager
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: keelson-manager
subjects:
  - kind: ServiceAccount
    name: keelson
    namespace: "keelson-system"
---
# Source: keelson/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: keelson
    app.kubernetes.io/name: keelson
    app.kubernetes.io/version: 0.1.0
  name: keelson-metrics-auth
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: keelson-metrics-auth
subjects:
  - kind: ServiceAccount
    name: keelson
    namespace: "keelson-system"
---
# Source: keelson/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/instance: keelson
    app.kubernetes.io/name: keelson
    app.kubernetes.io/version: 0.1.0
  name: keelson-lease
  namespace: keelson-system
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [keelson]
    verbs: [get, update]
  # Kubernetes cannot limit a create to one name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
---
# Source: keelson/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: keelson
    app.kubernetes.io/name: keelson
    app.kubernetes.io/version: 0.1.0
  name: keelson-lease
  namespace: keelson-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: keelson-lease
subjects:
  - kind: ServiceAccount
    name: keelson
    namespace: "keelson-system"
---
# Source: keelson/templates/metrics.yaml
apiVersion: v1
kind: Service
metadata:
  name: keelson
  namespace: "keelson-system"
  labels:
    app.kubernetes.io/name: keelson
    app.kubernetes.io/instance: "keelson"
    app.kubernetes.io/version: "0.1.0"
spec:
  selector:
    app.kubernetes.io/name: keelson
    app.kubernetes.io/instance: "keelson"
  ports:
    - name: metrics
      port: 8443
      targetPort: metrics
---
# Source: keelson/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: keelson
  namespace: "keelson-system"
  labels:
    app.kubernetes.io/name: keelson
    app.kubernetes.io/instance: "keelson"
    app.kubernetes.io/version: "0.1.0"
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: keelson
      app.kubernetes.io/instance: "keelson"
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: keelson
        app.kubernetes.io/name: keelson
        app.kubernetes.io/version: 0.1.0
    spec:
      serviceAccountName: keelson
      # The passes in flight get 20 seconds, and then the Lease is released.
      terminationGracePeriodSeconds: 30
      containers:
        - name: manager
          image: "localhost/keelson:0.1.0"
          imagePullPolicy: IfNotPresent
          args:
            - run
            - --leader-elect
            - --health-probe-bind-address=:8081
            - --metrics-bind-address=:8443
            - --metrics-secure=true
            - --log-level=info
            - --log-format=text
            - --cloud=openstack
            - --cloud=ovirt
            - --cloud=oxide
            - --cloud=pcd
          ports:
            - name: probes
              containerPort: 8081
            - name: metrics
              containerPort: 8443
          # Killing a leader that is only slow would cut its creates short.
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 5
            timeoutSeconds: 5
          terminationMessagePolicy: FallbackToLogsOnError
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 50m
              memory: 128Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
      securityContext:
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: keelson
                    app.kubernetes.io/instance: "keelson"
