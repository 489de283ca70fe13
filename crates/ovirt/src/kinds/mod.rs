//! A module for each kind.

mod affinity_group;
mod disk;
mod disk_attachment;
mod membership;
mod nic;
mod power;
mod tag;
mod template;
mod vm;
mod vm_start;

pub use self::affinity_group::AffinityGroup;
pub use self::disk::Disk;
pub use self::disk_attachment::DiskAttachment;
pub use self::membership::{AffinityGroupMember, TagAssignment};
pub use self::nic::Nic;
pub use self::tag::Tag;
pub use self::template::Template;
pub use self::vm::Vm;
pub use self::vm_start::VmStart;
