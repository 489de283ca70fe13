{{/* The name of the object for something that the engine calls by this name. */}}
{{- define "fleet.name" }}{{ . | lower | replace "_" "-" }}{{ end }}

{{/* One object, from a list of the root context, its kind, its name, its spec.resource and any dependsOn. */}}
{{- define "fleet.object" }}
{{- $root := index . 0 }}
---
apiVersion: ovirt.keelson.dev/v1alpha1
kind: {{ index . 1 }}
metadata:
  name: {{ include "fleet.name" (index . 2) | quote }}
  labels:
    app.kubernetes.io/instance: {{ $root.Release.Name | quote }}
spec:
  cloudCredentialsRef:
    secretName: {{ $root.Values.credentialsSecret | quote }}
  resource: {{- index . 3 | toYaml | nindent 4 }}
  {{- range slice . 4 }}
  dependsOn: {{ toJson . }}
  {{- end }}
{{- end }}
