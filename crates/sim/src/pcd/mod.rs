//! A region of Platform9 Private Cloud Director: the resource manager (resmgr) in front of an OpenStack that can do
//! only what its hosts' roles allow.
//!
//! It starts empty, with two authorised hosts. Fault rules name OpenStack's services, `resmgr`, or `image-library`
//! for Glance's admin endpoint. The state dump's `hazards` lists the harm that calls have done without being refused.
//! The control API has these calls besides the shared ones:
//!
//! | Call | Effect |
//! | --- | --- |
//! | `GET /_sim/clouds.yaml` | Gives the cloud `pcd`. |
//! | `POST /_sim/hosts` | Authorises a host, from `{"hostname": …, "interfaces": […]}`, and gives its ID. |
//! | `PUT /_sim/regions/NAME` | Gives the URL of a separate simulator, which starts at the first such call. |

mod blueprint;
mod cluster;
mod host;
mod host_config;
mod region;
mod resmgr;
mod role;
mod settings;
#[cfg(test)]
mod tests;
mod volume_service;

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::routing::{get, post, put};
use bytes::Bytes;
use parking_lot::Mutex;
use serde_json::Value;

use crate::control::{self, Control, Profile};
use crate::server::{Port, Server};
use region::Region;
pub use settings::Settings;

/// A running simulator. It stops when dropped.
pub struct Pcd {
    url: String,
    region: Arc<Mutex<Region>>,
    settings: Arc<Mutex<Settings>>,
    control: Control,
    _server: Server,
}

impl Pcd {
    /// Starts an empty region on a free loopback port.
    pub async fn start(settings: Settings) -> io::Result<Self> {
        Self::serve(Port::free().await?, settings)
    }

    fn serve(port: Port, settings: Settings) -> io::Result<Self> {
        let url = port.url()?;
        let settings = Arc::new(Mutex::new(settings));
        let region = Region::empty(&url, settings.clone())
            .map_err(|error| io::Error::other(format!("cannot seed the region: {}", error.message)))?;
        let region = Arc::new(Mutex::new(region));
        let control = Control::new(Layout(settings.clone()));

        let answer = async |region: Shared, parts: Parts, body: Bytes| region.lock().answer(parts, body);
        let cloud = Router::new().fallback(answer).layer(DefaultBodyLimit::disable()).with_state(region.clone());
        let (dumped, yaml) = (region.clone(), clouds_yaml(&url));
        let inspect = control::inspect(settings.clone(), move || dumped.lock().dump())
            .route("/clouds.yaml", get(async || yaml))
            .route("/hosts", post(authorise_host).with_state(region.clone()))
            .route("/regions/{name}", put(sibling).with_state(Arc::default()));
        let server = port.serve(&control, cloud, inspect);
        Ok(Self { url, region, settings, control, _server: server })
    }

    /// `http://127.0.0.1:PORT`. Keystone is at `/identity`, resmgr at `/resmgr` and the control API at `/_sim`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// A `clouds.yaml` with the one cloud `pcd`.
    pub fn clouds_yaml(&self) -> String {
        clouds_yaml(&self.url)
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Changes the settings, for what is under way too.
    pub fn adjust(&self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings.lock());
    }

    /// Every resource, as a map from collection name to list.
    pub fn state(&self) -> Value {
        self.region.lock().dump()
    }
}

type Shared = State<Arc<Mutex<Region>>>;
type Answer = Result<String, (StatusCode, String)>;

async fn authorise_host(region: Shared, body: Bytes) -> Answer {
    let machine = serde_json::from_slice(&body).map_err(|error| (StatusCode::BAD_REQUEST, format!("{error}\n")))?;
    Ok(region.lock().resmgr.authorise(machine))
}

/// A region has one blueprint, so tests that run side by side need one each.
async fn sibling(siblings: State<Arc<Mutex<HashMap<String, Pcd>>>>, Path(name): Path<String>) -> Answer {
    let failed = |error: io::Error| (StatusCode::INTERNAL_SERVER_ERROR, format!("{error}\n"));
    if let Some(known) = siblings.lock().get(&name) {
        return Ok(known.url.clone());
    }
    let started = Pcd::serve(Port::free().await.map_err(failed)?, Settings::default()).map_err(failed)?;
    Ok(siblings.lock().entry(name).or_insert(started).url.clone())
}

fn clouds_yaml(url: &str) -> String {
    format!(
        "clouds:
  pcd:
    auth:
      auth_url: {url}/identity/v3
      username: admin
      password: secret
      user_domain_id: default
      project_name: {}
      project_domain_id: default
    region_name: {}
",
        region::PROJECT,
        region::NAME
    )
}

struct Layout(Arc<Mutex<Settings>>);

impl Profile for Layout {
    fn service(&self, path: &str) -> &'static str {
        region::service_at(path)
    }

    fn is_login(&self, path: &str) -> bool {
        path == "/identity/v3/auth/tokens"
    }

    fn latency(&self) -> Duration {
        self.0.lock().latency
    }
}
