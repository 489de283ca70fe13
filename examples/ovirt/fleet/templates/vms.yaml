{{- range .Values.vms }}
  {{- $vm := merge (deepCopy .) $.Values.defaults }}
  {{- $ref := include "fleet.name" $vm.name }}
  {{- $attachments := list }}

  {{- $guestNics := list }}
  {{- range $index, $nic := $vm.nics }}
    {{- $guestNics = append $guestNics (set (pick $nic "address" "gateway") "name" (printf "eth%d" $index)) }}
    {{- $name := printf "nic%d" (add1 $index) }}
    {{- $resource := dict "vmRef" $ref "name" $name "vnicProfile" $nic.profile }}
    {{- include "fleet.object" (list $ "Nic" (print $ref "-" $name) $resource) }}
  {{- end }}

  {{- $cloudInit := dict "secretRef" (print $.Release.Name "-cloud-init") "hostName" $ref "nics" $guestNics }}
  {{- with $.Values.dnsServers }}{{ $_ := set $cloudInit "dnsServers" . }}{{ end }}
  {{- $resource := pick $vm "name" "comment" "cluster" "template" "memoryMiB" }}
  {{- $resource = merge $resource (dict "cpu" (pick $vm "sockets") "cloudInit" $cloudInit) }}
  {{- include "fleet.object" (list $ "Vm" $ref $resource) }}

  {{- range $vm.disks }}
    {{- $name := include "fleet.name" (print $ref "-" .name) }}
    {{- $resource := dict "sizeGiB" .sizeGiB "storageDomain" (.storageDomain | default $vm.storageDomain) }}
    {{- include "fleet.object" (list $ "Disk" $name $resource) }}
    {{- include "fleet.object" (list $ "DiskAttachment" $name (dict "vmRef" $ref "diskRef" $name)) }}
    {{- $attachments = append $attachments (dict "kind" "DiskAttachment" "name" $name) }}
  {{- end }}

  {{- range $vm.tags }}
    {{- $resource := dict "vmRef" $ref "tagRef" (include "fleet.name" .) }}
    {{- include "fleet.object" (list $ "TagAssignment" (print $ref "-" .) $resource) }}
  {{- end }}

  {{- with $vm.spread }}
    {{- $resource := dict "vmRef" $ref "affinityGroupRef" (include "fleet.name" .) }}
    {{- include "fleet.object" (list $ "AffinityGroupMember" $ref $resource) }}
  {{- end }}

  {{- /* Helm applies custom kinds in alphabetical order, so a VmStart comes after all that it has to wait for.
  It deletes them in that order too, and dependsOn leaves the guest its disks until it has shut down. */}}
  {{- $resource := dict "vmRef" $ref "policy" $vm.startPolicy "waitForIP" (not (empty $vm.nics)) }}
  {{- include "fleet.object" (list $ "VmStart" $ref $resource $attachments) }}
{{- end }}
