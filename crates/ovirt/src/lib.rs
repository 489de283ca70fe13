//! oVirt: a client for version 4 of the engine's API, and the kinds of `ovirt.keelson.dev`.

mod client;
pub mod estate;
mod framework;
mod kinds;

use std::sync::Arc;

use keelson_engine::Kind;
use keelson_http::Transport;

use crate::client::Sessions;
use crate::framework::register;

pub fn kinds(transport: &Arc<Transport>) -> Vec<Arc<dyn Kind>> {
    let sessions = Arc::new(Sessions::new(transport.clone()));
    vec![
        register::<kinds::AffinityGroup>(&sessions),
        register::<kinds::AffinityGroupMember>(&sessions),
        register::<kinds::Disk>(&sessions),
        register::<kinds::DiskAttachment>(&sessions),
        register::<kinds::Nic>(&sessions),
        register::<kinds::Tag>(&sessions),
        register::<kinds::TagAssignment>(&sessions),
        register::<kinds::Template>(&sessions),
        register::<kinds::Vm>(&sessions),
        register::<kinds::VmStart>(&sessions),
    ]
}
