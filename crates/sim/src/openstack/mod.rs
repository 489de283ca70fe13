//! An OpenStack laid out like DevStack: one port, with a path prefix for each service.
//!
//! All state is one `Cloud` behind one lock, and handlers are plain functions on it, so a call that
//! spans services (Nova binding a port) is atomic. Fault rules name a service by its prefix:
//! `identity`, `networking`, `compute`, `image`, `volume` or `share`.

pub(crate) mod cinder;
mod cloud;
pub(crate) mod dispatch;
mod glance;
mod keystone;
mod manila;
mod neutron;
mod nova;
mod reply;
mod request;
mod settings;
mod site;
mod table;

use std::io;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;

use crate::control::{self, Control};
use crate::server::{Port, Server};
pub(crate) use cloud::{Cloud, Dump, new_id, now};
pub(crate) use reply::{Error, Reply, Result};
pub(crate) use request::{Caller, Request};
pub use settings::Settings;
pub(crate) use site::{Endpoint, Site};
pub(crate) use table::{Fields, Table};

/// A running simulator. It stops when dropped.
pub struct OpenStack {
    url: String,
    cloud: Arc<Mutex<Cloud>>,
    settings: Arc<Mutex<Settings>>,
    control: Control,
    _server: Server,
}

impl OpenStack {
    /// Starts a seeded cloud on a free loopback port.
    pub async fn start(settings: Settings) -> io::Result<Self> {
        let port = Port::free().await?;
        let url = port.url()?;
        let settings = Arc::new(Mutex::new(settings));
        let cloud = Cloud::seeded(&url, settings.clone())
            .map_err(|error| io::Error::other(format!("cannot seed the cloud: {}", error.message)))?;
        let control = Control::new(dispatch::DevStack(settings.clone()));
        let dumped = cloud.clone();
        let inspect = control::inspect(settings.clone(), move || dumped.lock().dump());
        let server = port.serve(&control, dispatch::routes(cloud.clone()), inspect);
        Ok(Self { url, cloud, settings, control, _server: server })
    }

    /// `http://127.0.0.1:PORT`. Keystone is at `/identity`, and the control API at `/_sim`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// A `clouds.yaml` with DevStack's clouds, and `openstack` and `openstack-admin`.
    pub fn clouds_yaml(&self) -> String {
        keystone::clouds_yaml(&self.url)
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Changes the settings. Transitions under way keep their times.
    pub fn adjust(&self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings.lock());
    }

    /// Every resource in every project, as a map from collection name to list.
    pub fn state(&self) -> Value {
        self.cloud.lock().dump()
    }

    /// Makes every token issued so far answer 401.
    pub fn revoke_tokens(&self) {
        self.cloud.lock().keystone.revoke_tokens();
    }
}
