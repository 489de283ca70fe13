{{- $metrics := .Values.metrics }}
{{- if $metrics.enabled }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "keelson.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "keelson.selector" . | nindent 4 }}
  ports:
    - name: metrics
      port: {{ $metrics.port }}
      targetPort: metrics
{{- else if or $metrics.serviceMonitor.enabled $metrics.prometheusRule.enabled }}
{{- fail "metrics.serviceMonitor and metrics.prometheusRule need metrics.enabled" }}
{{- end }}

{{- if $metrics.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "keelson.metadata" . | nindent 2 }}
    {{- with $metrics.serviceMonitor.labels }}
    {{- include "keelson.texts" . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "keelson.selector" . | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ $metrics.serviceMonitor.interval }}
      {{- if $metrics.secure }}
      scheme: https
      bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
      # Each process signs its own certificate.
      tlsConfig:
        insecureSkipVerify: true
      {{- end }}
{{- end }}

{{- if $metrics.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "keelson.metadata" . | nindent 2 }}
    {{- with $metrics.prometheusRule.labels }}
    {{- include "keelson.texts" . | nindent 4 }}
    {{- end }}
spec:
  {{- $selector := printf "job=%q, namespace=%q" (include "keelson.name" .) .Release.Namespace }}
  {{- .Files.Get "files/alerts.yaml" | replace `job="keelson"` $selector | fromYaml | toYaml | nindent 2 }}
{{- end }}

{{- if $metrics.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "keelson.name" . }}-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "keelson.labels" . | nindent 4 }}
    {{- with $metrics.dashboard.labels }}
    {{- include "keelson.texts" . | nindent 4 }}
    {{- end }}
data:
  keelson.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
