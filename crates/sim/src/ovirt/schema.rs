//! The part of the API's model that a request may use. Anything else is a syntax error.

/// Each type's child elements, as `name` (text) or `name:type`. A type is `bool`, `int`, `decimal`, `one|of|these`,
/// another entry, or `[entry]` for a list.
const TYPES: &[(&str, &str)] = &[
    ("ref", "name"),
    (
        "vm",
        "name description comment cluster:ref template:template instance_type:ref \
         type:desktop|server|high_performance cpu:cpu memory:int memory_policy:memory_policy os:os bios:bios \
         placement_policy:placement_policy initialization:initialization high_availability:high_availability \
         delete_protected:bool stateless:bool time_zone:ref console:switch virtio_scsi:switch \
         custom_properties:[custom_property] disk_attachments:[disk_attachment]",
    ),
    ("cpu", "topology:topology mode:custom|host_model|host_passthrough"),
    ("topology", "sockets:int cores:int threads:int"),
    ("memory_policy", "guaranteed:int max:int ballooning:bool"),
    ("os", "type boot:boot"),
    ("boot", "devices:[hd|cdrom|network]"),
    ("bios", "type:cluster_default|i440fx_sea_bios|q35_sea_bios|q35_ovmf|q35_secure_boot"),
    ("placement_policy", "affinity:migratable|user_migratable|pinned hosts:[ref]"),
    ("high_availability", "enabled:bool priority:int"),
    ("switch", "enabled:bool"),
    ("custom_property", "name value"),
    (
        "initialization",
        "host_name user_name root_password authorized_ssh_keys regenerate_ssh_keys:bool timezone dns_servers \
         dns_search custom_script nic_configurations:[nic_configuration] \
         cloud_init_network_protocol:eni|openstack_metadata",
    ),
    (
        "nic_configuration",
        "name on_boot:bool boot_protocol:dhcp|static|none ip:ip ipv6_boot_protocol:dhcp|static|none|autoconf ipv6:ip",
    ),
    ("ip", "address netmask gateway version:v4|v6"),
    (
        "disk",
        "alias name description format:cow|raw sparse:bool provisioned_size:int initial_size:int \
         storage_domains:[ref] shareable:bool wipe_after_delete:bool content_type:data|iso backup:none|incremental",
    ),
    (
        "disk_attachment",
        "disk:disk interface:virtio|virtio_scsi|sata|ide|spapr_vscsi bootable:bool active:bool read_only:bool \
         pass_discard:bool uses_scsi_reservation:bool",
    ),
    (
        "nic",
        "name vnic_profile:ref interface:virtio|e1000|e1000e|rtl8139|pci_passthrough|rtl8139_virtio|spapr_vlan \
         plugged:bool linked:bool mac:mac",
    ),
    ("mac", "address"),
    ("tag", "name description parent:ref"),
    (
        "affinity_group",
        "name description priority:decimal positive:bool enforcing:bool vms_rule:rule hosts_rule:rule vms:[ref] \
         hosts:[ref]",
    ),
    ("rule", "enabled:bool positive:bool enforcing:bool"),
    ("template", "name description comment vm:vm cluster:ref version:version"),
    ("version", "base_template:ref version_name version_number:int"),
    (
        "image_transfer",
        "disk:ref image:ref direction:upload|download format:cow|raw inactivity_timeout:int \
         timeout_policy:legacy|pause|cancel",
    ),
    (
        "action",
        "async:bool force:bool reason use_initialization:bool use_cloud_init:bool use_sysprep:bool use_ignition:bool",
    ),
];

pub fn is_structure(type_: &str) -> bool {
    TYPES.iter().any(|(name, _)| *name == type_)
}

/// The type of a structure's child element.
pub fn child(type_: &str, element: &str) -> Option<&'static str> {
    let (_, children) = TYPES.iter().find(|(name, _)| *name == type_)?;
    let mut children = children.split_whitespace().map(|child| child.split_once(':').unwrap_or((child, "text")));
    children.find(|(name, _)| *name == element).map(|(_, type_)| type_)
}
