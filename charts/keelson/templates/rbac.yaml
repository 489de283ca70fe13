{{- /* All that the operator may do. The rules for its kinds come from their declarations, through `make generate`. */}}

{{- define "keelson.rules.manager" }}
# A patch places or lifts the finalizer that guards credentials in use.
- apiGroups: [""]
  resources: [secrets]
  verbs: [get, list, watch, patch]
- apiGroups: [""]
  resources: [events]
  verbs: [create, patch]
{{- range include "keelson.clouds" . | fromJson }}
{{ toYaml .rules }}
{{- end }}
{{- end }}

{{- define "keelson.rules.lease" }}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [{{ . }}]
  verbs: [get, update]
# Kubernetes cannot limit a create to one name.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
{{- end }}

{{- define "keelson.rules.metricsAuth" }}
- apiGroups: [authentication.k8s.io]
  resources: [tokenreviews]
  verbs: [create]
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
{{- end }}

{{- if .Values.serviceAccount.create }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "keelson.serviceAccount" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "keelson.labels" . | nindent 4 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations:
    {{- include "keelson.texts" . | nindent 4 }}
  {{- end }}
{{- end }}

{{- if .Values.rbac.create }}
{{- $rules := include "keelson.rules.manager" . }}
{{- range include "keelson.watchNamespaces" . | fromJsonArray | default (list "") }}
{{- include "keelson.grant" (dict "root" $ "suffix" "manager" "namespace" . "rules" $rules) }}
{{- end }}

{{- $rules = include "keelson.rules.lease" "keelson" }}
{{- include "keelson.grant" (dict "root" . "suffix" "lease" "namespace" .Release.Namespace "rules" $rules) }}

{{- with .Values.orcLeaseNamespace }}
{{- $rules = include "keelson.rules.lease" "f35396c5.k-orc.cloud" }}
{{- include "keelson.grant" (dict "root" $ "suffix" "orc-lease" "namespace" . "rules" $rules) }}
{{- end }}

{{- if and .Values.metrics.enabled .Values.metrics.secure }}
{{- include "keelson.grant" (dict "root" . "suffix" "metrics-auth" "rules" (include "keelson.rules.metricsAuth" .)) }}
{{- end }}
{{- end }}
