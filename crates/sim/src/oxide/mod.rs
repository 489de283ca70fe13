//! An Oxide rack: one silo with one user, on a few sleds.
//!
//! All state is one `Rack` behind one lock, and a call that fails changes nothing, as with Nexus's sagas. Beside the
//! shared [`control`] routes it has:
//!
//! | Call | Effect |
//! | --- | --- |
//! | `GET /_sim/exchanges` | Every request with the rack's reply, to be checked against the OpenAPI document. |
//! | `POST /_sim/instances/{id}/crash` | Makes a running instance fail. |
//! | `POST`, `GET /_sim/racks` | Starts another rack and gives its URL, or lists those started. |

mod addresses;
mod create;
mod disks;
mod error;
mod groups;
mod http;
mod instances;
mod placement;
mod rack;
mod request;
mod routes;
mod seed;
mod settings;
#[cfg(test)]
mod tests;
mod vpcs;

use std::io;
use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use parking_lot::Mutex;
use serde_json::Value;

use crate::control::Control;
use crate::server::{Port, Server};
use error::{Error, Result};
use rack::{Kind, Rack, Record};
use request::{Name, NameOrId, Request};
pub use settings::Settings;

/// The one token that every simulated rack accepts.
pub const TOKEN: &str = "oxide-token-simulated";
/// A silo image of 2 GiB, named `ubuntu`.
pub const IMAGE_ID: &str = "6f1c0b52-8a3e-4d7b-9c15-2e4f7a90d3b8";
const GIB: u64 = 1 << 30;

/// A running simulator. It stops when dropped.
pub struct Oxide {
    url: String,
    nexus: http::Nexus,
    control: Control,
    _server: Server,
}

impl Oxide {
    /// Starts a seeded rack on a free loopback port.
    pub async fn start(settings: Settings) -> io::Result<Self> {
        type Others = State<Arc<Mutex<Vec<Oxide>>>>;
        let list = async |others: Others| Json(others.lock().iter().map(|rack| rack.url.clone()).collect::<Vec<_>>());
        let add = async move |others: Others| match Self::serve(settings, Router::new()).await {
            Ok(rack) => (StatusCode::CREATED, others.lock().push_mut(rack).url.clone()),
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
        };
        Self::serve(settings, Router::new().route("/racks", get(list).post(add)).with_state(Arc::default())).await
    }

    async fn serve(settings: Settings, more: Router) -> io::Result<Self> {
        let port = Port::free().await?;
        let url = port.url()?;
        let rack = Rack::seeded(settings)
            .map_err(|error| io::Error::other(format!("cannot seed the rack: {}", error.message)))?;
        let nexus = http::Nexus::new(rack);
        let control = Control::new(nexus.clone());
        let server = port.serve(&control, nexus.api(), nexus.inspect().merge(more));
        Ok(Self { url, nexus, control, _server: server })
    }

    /// `http://127.0.0.1:PORT`. The API is at `/v1`, and the control API at `/_sim`.
    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Changes the settings. Transitions under way keep their times.
    pub fn adjust(&self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.nexus.settings.lock());
    }

    /// Every resource, as a map from collection name to list. An instance also shows its `sled`, `groups` and
    /// `user_data`, which the API keeps to itself.
    pub fn state(&self) -> Value {
        self.nexus.rack().dump()
    }
}
