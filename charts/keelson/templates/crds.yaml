{{- /* Templates, because Helm never upgrades what is in crds/. Deleting a CRD deletes its objects, so they are kept. */}}
{{- if .Values.crds.install }}
{{- $keep := dict "helm.sh/resource-policy" "keep" "argocd.argoproj.io/sync-options" "Delete=false,Prune=false" }}
{{- range include "keelson.clouds" . | fromJson }}
{{- range $group, $resources := .kinds }}
{{- range $resources }}
{{- $crd := $.Files.Get (printf "generated/crd/%s_%s.yaml" $group .) | fromYaml }}
---
{{ merge $crd (dict "metadata" (dict "annotations" $keep)) | toYaml }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
