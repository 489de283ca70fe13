{{- define "keelson.name" -}}
{{- $name := contains .Chart.Name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) -}}
{{- $name | trunc 55 | trimSuffix "-" -}}
{{- end }}

{{- define "keelson.serviceAccount" -}}
{{- .Values.serviceAccount.name | default (include "keelson.name" .) -}}
{{- end }}

{{- define "keelson.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- /* Helm adds managed-by itself, and config/default is rendered from these templates. */}}
{{- define "keelson.labels" -}}
{{ include "keelson.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{- /* The name, namespace and labels that most objects have. Labels come last, so that more can follow. */}}
{{- define "keelson.metadata" -}}
name: {{ include "keelson.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "keelson.labels" . | nindent 2 }}
{{- end }}

{{- /* Helm reads a whole number in a values file as a float, and would print 1234567 as 1.234567e+06. */}}
{{- define "keelson.text" -}}
{{- kindIs "float64" . | ternary (int64 .) . -}}
{{- end }}

{{- define "keelson.texts" -}}
{{- $texts := dict }}
{{- range $key, $value := . }}
{{- $_ := set $texts $key (include "keelson.text" $value) }}
{{- end }}
{{- toYaml $texts }}
{{- end }}

{{- /* The entries of generated/rbac.yaml for the clouds that are on, as JSON. */}}
{{- define "keelson.clouds" -}}
{{- $clouds := dict }}
{{- range $name, $cloud := .Files.Get "generated/rbac.yaml" | fromYaml }}
{{- if dig $name "enabled" false $.Values.clouds }}
{{- $_ := set $clouds $name $cloud }}
{{- end }}
{{- end }}
{{- if not $clouds }}
{{- fail "every cloud is switched off: set clouds.<name>.enabled for at least one" }}
{{- end }}
{{- toJson $clouds }}
{{- end }}

{{- define "keelson.watchNamespaces" -}}
{{- $names := list }}
{{- range .Values.watchNamespaces }}
{{- $names = append $names (include "keelson.text" .) }}
{{- end }}
{{- uniq $names | toJson }}
{{- end }}

{{- /* A role and its binding to the operator. Takes root, suffix, rules, and a namespace unless it is cluster-wide. */}}
{{- define "keelson.grant" -}}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" }}
{{- $name := printf "%s-%s" (include "keelson.name" .root) .suffix }}
{{- $metadata := dict "name" $name "labels" (include "keelson.labels" .root | fromYaml) }}
{{- with .namespace }}{{ $_ := set $metadata "namespace" . }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
  {{- .rules | trim | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "keelson.serviceAccount" .root }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end }}
