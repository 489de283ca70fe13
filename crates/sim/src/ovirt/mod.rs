//! An oVirt 4.5 engine: its SSO, its XML API and a host's image service, on one port.
//!
//! All state is one `Engine` behind one lock. Fault rules name a service: `sso`, `api` or `imageio`.
//! The `seed` module lists what exists at the start. So that tests can share an engine, a guest misbehaves according
//! to its VM's name:
//!
//! | The name contains | The guest |
//! | --- | --- |
//! | `no-agent` | never reports an address |
//! | `ignores-shutdown` | is up again after a graceful shutdown |
//! | `fails-to-start` | falls back to `down`, with no fault |

mod affinity;
mod attachments;
mod disks;
mod dispatch;
mod engine;
mod guest;
mod nics;
mod power;
mod reply;
mod request;
mod routes;
mod schema;
mod search;
mod seed;
mod settings;
mod sso;
mod tags;
mod templates;
mod transfers;
mod vm;
mod vms;
mod xml;

use std::io;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;

use crate::control::{self, Control};
use crate::server::{Port, Server};
use engine::Engine;
pub use settings::Settings;

pub const USERNAME: &str = "admin@internal";
pub const PASSWORD: &str = "secret";
const API: &str = "/ovirt-engine/api";

/// A running simulator. It stops when dropped.
pub struct Ovirt {
    url: String,
    engine: Arc<Mutex<Engine>>,
    settings: Arc<Mutex<Settings>>,
    control: Control,
    _server: Server,
}

impl Ovirt {
    /// Starts a seeded engine on a free loopback port.
    pub async fn start(settings: Settings) -> io::Result<Self> {
        let port = Port::free().await?;
        let url = port.url()?;
        let settings = Arc::new(Mutex::new(settings));
        let engine = Arc::new(Mutex::new(Engine::seeded(&url, settings.clone())));
        let control = Control::new(dispatch::Layout(settings.clone()));
        let dumped = engine.clone();
        let inspect = control::inspect(settings.clone(), move || dumped.lock().dump());
        let server = port.serve(&control, dispatch::routes(engine.clone()), inspect);
        Ok(Self { url, engine, settings, control, _server: server })
    }

    /// `http://127.0.0.1:PORT`. The control API is at `/_sim`.
    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn api_url(&self) -> String {
        format!("{}{API}", self.url)
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Changes the settings. Transitions under way keep their times.
    pub fn adjust(&self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings.lock());
    }

    /// Every resource that the API can create, as a map from collection name to list.
    pub fn state(&self) -> Value {
        self.engine.lock().dump()
    }

    /// Makes every token issued so far answer 401.
    pub fn revoke_tokens(&self) {
        self.engine.lock().tokens.clear();
    }
}
