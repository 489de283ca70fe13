apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "keelson.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      {{- include "keelson.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "keelson.texts" (merge (include "keelson.labels" . | fromYaml) (.Values.podLabels | default dict)) | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- include "keelson.texts" . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "keelson.serviceAccount" . }}
      # The passes in flight get 20 seconds, and then the Lease is released.
      terminationGracePeriodSeconds: 30
      containers:
        - name: manager
          {{- with .Values.image }}
          {{- $tag := include "keelson.text" (.tag | default $.Chart.AppVersion) }}
          image: {{ empty .digest | ternary (print .repository ":" $tag) (print .repository "@" .digest) | quote }}
          imagePullPolicy: {{ .pullPolicy }}
          {{- end }}
          args:
            - run
            - --leader-elect
            - --health-probe-bind-address=:8081
            {{- if .Values.metrics.enabled }}
            - --metrics-bind-address=:{{ .Values.metrics.port }}
            - --metrics-secure={{ .Values.metrics.secure }}
            {{- end }}
            - --log-level={{ .Values.log.level }}
            - --log-format={{ .Values.log.format }}
            {{- range $name, $_ := include "keelson.clouds" . | fromJson }}
            - --cloud={{ $name }}
            {{- end }}
            {{- range include "keelson.watchNamespaces" . | fromJsonArray }}
            - --namespace={{ . }}
            {{- end }}
            {{- with .Values.defaultResyncPeriod }}
            - --default-resync-period={{ . }}
            {{- end }}
            {{- if .Values.adoptByName }}
            - --adopt-by-name
            {{- end }}
            {{- if .Values.allowCrossNamespaceSecrets }}
            - --allow-cross-namespace-secrets
            {{- end }}
            {{- with .Values.orcLeaseNamespace }}
            - --orc-lease-namespace={{ . }}
            {{- end }}
            {{- range .Values.allowAddresses }}
            - {{ print "--allow-address=" . | quote }}
            {{- end }}
            {{- range .Values.denyAddresses }}
            - {{ print "--deny-address=" . | quote }}
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          ports:
            - name: probes
              containerPort: 8081
            {{- if .Values.metrics.enabled }}
            - name: metrics
              containerPort: {{ .Values.metrics.port }}
            {{- end }}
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
          {{- $container := pick .Values "resources" "securityContext" }}
          {{- range $field, $value := merge $container (dict "env" .Values.extraEnv "volumeMounts" .Values.extraVolumeMounts) }}
          {{- with $value }}
          {{- dict $field . | toYaml | nindent 10 }}
          {{- end }}
          {{- end }}
      {{- $pod := pick .Values "imagePullSecrets" "priorityClassName" "tolerations" "affinity" "topologySpreadConstraints" }}
      {{- range $field, $value := merge $pod (dict "securityContext" .Values.podSecurityContext "volumes" .Values.extraVolumes) }}
      {{- with $value }}
      {{- dict $field . | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
      {{- with .Values.nodeSelector }}
      nodeSelector:
        {{- include "keelson.texts" . | nindent 8 }}
      {{- end }}
      {{- if not .Values.affinity }}
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    {{- include "keelson.selector" . | nindent 20 }}
      {{- end }}
