//! Nova.

use super::{Cloud, Dump, Error, Reply, Request, Result};

#[derive(Default)]
pub struct Nova {}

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
