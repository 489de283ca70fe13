image:
  # No image is published. Build the Dockerfile, push it, and name it here.
  repository: localhost/keelson
  # The chart's appVersion when empty.
  tag: ""
  # Such as sha256:…, which takes the tag's place.
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# A cloud that is off gets no CRDs, no permissions and no watches. CRDs that are installed already stay.
clouds:
  openstack:
    enabled: true
  pcd:
    enabled: true
  oxide:
    enabled: true
  ovirt:
    enabled: true

crds:
  # They are upgraded with the chart, and stay when it is uninstalled.
  install: true

# Watch only these namespaces, with a Role in each and no access to any other. Empty is the whole cluster.
watchNamespaces: []

# The flags of the same names.
defaultResyncPeriod: ""
adoptByName: false
allowCrossNamespaceSecrets: false
orcLeaseNamespace: ""
# --allow-address and --deny-address.
allowAddresses: []
denyAddresses: []
log:
  level: info
  format: text
# Further flags of `keelson run`.
extraArgs: []
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

rbac:
  # The operator's roles and bindings.
  create: true
  # ClusterRoles that add Keelson's kinds to Kubernetes' view, edit and admin.
  aggregate: true
serviceAccount:
  create: true
  # The Deployment's name when empty.
  name: ""
  annotations: {}

metrics:
  enabled: true
  port: 8443
  # HTTPS, for callers who may get /metrics. The operator needs a ClusterRole to check their tokens.
  secure: true
  # This and the next need the Prometheus Operator's CRDs.
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
  prometheusRule:
    enabled: false
    labels: {}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard:
    enabled: false
    labels:
      grafana_dashboard: "1"

# One leads, and the others stand by with warm caches.
replicas: 2
podDisruptionBudget:
  enabled: true
  maxUnavailable: 1
resources:
  requests:
    cpu: 50m
    memory: 128Mi
  limits:
    memory: 1Gi
# On OpenShift, set runAsUser and runAsGroup to null.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile:
    type: RuntimeDefault
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
# When empty, replicas prefer different nodes.
affinity: {}
topologySpreadConstraints: []
