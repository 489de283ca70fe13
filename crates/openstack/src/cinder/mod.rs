//! The block storage kinds.

mod volume;
mod volume_type;

pub(crate) use self::volume::Volume;
pub(crate) use self::volume_type::VolumeType;
