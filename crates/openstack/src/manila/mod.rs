//! The shared file system kinds.

mod share_network;

pub(crate) use self::share_network::ShareNetwork;
