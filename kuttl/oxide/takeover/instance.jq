# An instance as CAPOx creates it.
def disk($prefix; $gib; $source): {
  type: "create", name: "\($prefix)-\($name)", description: "", size: ($gib * 1073741824),
  disk_backend: {type: "distributed", disk_source: $source}
};
{
  name: "capi-\($name)", hostname: "capi-\($name)", ncpus: 2, memory: 4294967296, start: true, ssh_public_keys: [],
  boot_disk: disk("capi-boot"; 10; {type: "image", image_id: env.OXIDE_IMAGE_ID}),
  disks: [disk("capi-data-0"; 1; {type: "blank", block_size: 4096})],
  network_interfaces: {
    type: "create",
    params: [{name: "capi-\($name)", description: "", vpc_name: "default", subnet_name: "default"}]
  }
}
