//! Keystone.

use super::{Cloud, Dump, Error, Reply, Request, Result};

#[derive(Default)]
pub struct Keystone {}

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

impl Keystone {
    pub fn caller(&self, _token: &str) -> Option<super::Caller> {
        None
    }

    /// The seeded admin, in the project `admin`: for seeding, and for calls between services.
    pub fn admin(&self) -> super::Caller {
        super::Caller { roles: vec!["admin".into(), "member".into(), "reader".into()], ..Default::default() }
    }

    pub fn project(&self, _id: &str) -> Option<&serde_json::Value> {
        None
    }

    pub fn revoke_tokens(&mut self) {}
}

pub fn unauthorized() -> Error {
    Error::new(401, "The request you have made requires authentication.")
}

pub fn clouds_yaml(_url: &str) -> String {
    String::new()
}
