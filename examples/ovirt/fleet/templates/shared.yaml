apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-cloud-init
stringData: {{- toYaml .Values.cloudInit | nindent 2 }}

{{- $tags := list }}
{{- $groups := dict }}
{{- range $vm := .Values.vms }}
  {{- $tags = concat $tags ($vm.tags | default list) }}
  {{- with $vm.spread }}{{ $_ := set $groups . ($vm.cluster | default $.Values.defaults.cluster) }}{{ end }}
{{- end }}

{{- range uniq $tags }}
  {{- include "fleet.object" (list $ "Tag" . (dict "name" .)) }}
{{- end }}

{{- range $name, $cluster := $groups }}
  {{- $rule := dict "positive" false "enforcing" false }}
  {{- include "fleet.object" (list $ "AffinityGroup" $name (dict "name" $name "cluster" $cluster "vmsRule" $rule)) }}
{{- end }}
