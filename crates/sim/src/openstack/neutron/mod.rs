//! Neutron.

use super::{Cloud, Dump, Error, Reply, Request, Result};

#[derive(Default)]
pub struct Neutron {}

pub fn seed(_cloud: &mut Cloud) -> Result<()> {
    Ok(())
}

/// Also gets version discovery (no segment, or one), which needs no token.
pub fn handle(_cloud: &mut Cloud, _request: &Request) -> Result {
    Err(Error::no_route())
}

pub fn render_error(error: &Error) -> Reply {
    Reply::raw(error.status, "text/plain", error.message.clone())
}

pub fn dump(_cloud: &Cloud, _dump: &mut Dump) {}

// Anything else (reading a network, creating or deleting a port) goes through `handle` with `Request::internal`.
impl Neutron {
    /// A port as an admin sees it.
    pub fn port(&self, _id: &str) -> Option<&serde_json::Value> {
        None
    }

    pub fn ports_of(&self, _device_id: &str) -> Vec<&serde_json::Value> {
        Vec::new()
    }
}

/// Gives a port to a server, as Nova does. With a host, it becomes `ACTIVE` or fails to bind.
pub fn bind_port(_cloud: &mut Cloud, _port_id: &str, _server_id: &str, _host: &str, _dns_name: &str) -> Result<()> {
    Err(Error::no_route())
}

/// Takes a port back from its server, if the port still exists.
pub fn unbind_port(_cloud: &mut Cloud, _port_id: &str) {}
