//! The compute kinds.

mod flavor;
mod key_pair;
mod server;
mod server_group;

pub(crate) use self::flavor::Flavor;
pub(crate) use self::key_pair::KeyPair;
pub(crate) use self::server::Server;
pub(crate) use self::server_group::ServerGroup;
use crate::framework::prelude::*;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct NameFilter {
    name: Option<Name>,
}
