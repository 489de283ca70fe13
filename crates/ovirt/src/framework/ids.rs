//! The names by which kinds refer to one another.

use keelson_engine::{KindId, Reference};

const fn kind(kind: &'static str) -> KindId {
    KindId { group: "ovirt.keelson.dev", kind }
}

pub const AFFINITY_GROUP: KindId = kind("AffinityGroup");
pub const AFFINITY_GROUP_MEMBER: KindId = kind("AffinityGroupMember");
pub const DISK: KindId = kind("Disk");
pub const DISK_ATTACHMENT: KindId = kind("DiskAttachment");
pub const NIC: KindId = kind("Nic");
pub const TAG: KindId = kind("Tag");
pub const TAG_ASSIGNMENT: KindId = kind("TagAssignment");
pub const TEMPLATE: KindId = kind("Template");
pub const VM: KindId = kind("Vm");
pub const VM_START: KindId = kind("VmStart");

/// A reference whose target is kept for as long as the referrer, a `K`, exists.
pub fn kept<K: super::OvirtKind>(kind: KindId, name: &str) -> Reference {
    Reference { guard: K::DESCRIPTOR.guards.first().copied(), ..Reference::to(kind, name) }
}

macro_rules! descriptor {
    ($id:expr, $singular:literal) => {
        keelson_engine::Descriptor {
            id: $id,
            version: "v1alpha1",
            plural: concat!($singular, "s"),
            cloud: $crate::framework::CLOUD,
            finalizer: concat!("ovirt.keelson.dev/", $singular),
            manager: concat!("ovirt.keelson.dev/", $singular, "/finalizer"),
            guards: &[keelson_engine::Guard {
                finalizer: concat!("ovirt.keelson.dev/", $singular),
                manager: concat!("ovirt.keelson.dev/", $singular),
            }],
            relation: false,
        }
    };
}
pub(crate) use descriptor;
