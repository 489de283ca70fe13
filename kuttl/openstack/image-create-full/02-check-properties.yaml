# Status does not show properties, so ask Glance.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      ../../lib/cloud image "v2/images/$(../../lib/id image/kuttl-image-full)" | jq -e '
        .architecture == "x86_64" and .min_disk == 1 and .min_ram == 64 and .hw_cpu_cores == "2" and
        .hw_disk_bus == "scsi" and .hw_qemu_guest_agent == "true" and .os_distro == "debian" and .os_version == "12"'
