{{- if .Values.rbac.aggregate }}
{{- $read := list "get" "list" "watch" }}
{{- $write := concat $read (list "create" "update" "patch" "delete" "deletecollection") }}
{{- /* Kubernetes passes view on to edit, and edit to admin. Neither writes status, which holds the cloud's IDs. */}}
{{- range $role, $verbs := dict "view" $read "edit" $write }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "keelson.name" $ }}-{{ $role }}
  labels:
    {{- include "keelson.labels" $ | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-{{ $role }}: "true"
rules:
  {{- range include "keelson.clouds" $ | fromJson }}
  {{- range $group, $resources := .kinds }}
  - apiGroups: [{{ $group }}]
    resources:
      {{- toYaml $resources | nindent 6 }}
    verbs: [{{ join ", " $verbs }}]
  {{- end }}
  {{- end }}
{{- end }}
{{- end }}

{{- if and .Values.rbac.create .Values.metrics.enabled .Values.metrics.secure }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "keelson.name" . }}-metrics-reader
  labels:
    {{- include "keelson.labels" . | nindent 4 }}
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
{{- end }}
