//! Cinder, at microversion 3.0. Of the later ones it has only the extension of attached volumes.

mod extend;
mod types;
mod volumes;

use serde_json::{Value, json};

use super::nova::wsgi;
use super::{Cloud, Dump, Error, Reply, Request, Result, Table};
pub use types::{DEFAULT as DEFAULT_TYPE, find as find_type, seed};
pub use volumes::{attach, create, destroy, find, release, set_status};
pub use wsgi::render_error;

pub struct Cinder {
    types: Table,
    volumes: Table,
}

impl Default for Cinder {
    fn default() -> Self {
        Self { types: Table::indexed(&["name"]), volumes: Table::indexed(&["name", "volume_type_id"]) }
    }
}

pub fn handle(cloud: &mut Cloud, request: &Request) -> Result {
    let version = wsgi::microversion(wsgi::asked_version(request, "volume"), 3, 0, extend::WHILE_ATTACHED)?;
    let mut path = request.path();
    // Older catalogs put the project in the URL.
    if path.get(1) == Some(&request.caller.project_id.as_str()) {
        path.remove(1);
    }
    let reply = match (request.method.as_str(), path.as_slice()) {
        ("GET", []) => Ok(Reply::json(300, discovery(cloud))),
        ("GET", ["v3"]) => Ok(Reply::ok(discovery(cloud))),
        (_, ["v3", "types", rest @ ..]) => types::route(cloud, request, rest),
        ("POST", ["v3", "volumes", id, "action"]) => {
            wsgi::require_role(request, "member", "volume:extend")?;
            extend::extend(cloud, request, id, version)
        }
        (_, ["v3", "volumes", rest @ ..]) => volumes::route(cloud, request, rest),
        _ => Err(Error::no_route()),
    };
    Ok(reply?.header("openstack-api-version", format!("volume 3.{version}")))
}

fn discovery(cloud: &Cloud) -> Value {
    json!({"versions": [{
        "id": "v3.0", "status": "CURRENT", "version": "3.42", "min_version": "3.0", "updated": "2023-08-31T00:00:00Z",
        "links": [{"rel": "self", "href": format!("{}/volume/v3/", cloud.url)}],
    }]})
}

pub fn dump(cloud: &Cloud, dump: &mut Dump) {
    let admin = cloud.keystone.admin();
    let volumes = cloud.cinder.volumes.iter().map(|volume| volumes::view(cloud, &admin, volume));
    dump.insert("volumes".into(), volumes.collect());
    dump.insert("volume_types".into(), cloud.cinder.types.dump());
}
