//! Cinder's `os-services`: one `cinder-volume` for each storage configuration on each host.

use serde_json::{Value, json};

use super::resmgr::Resmgr;
use super::role::STORAGE;
use crate::openstack::{Error, Fields, Reply, Request, Result};

const BINARY: &str = "cinder-volume";

/// Each one's host, as Cinder names it, and its `volume_backend_name`.
fn services(resmgr: &Resmgr) -> impl Iterator<Item = (String, &String)> {
    resmgr.applied(STORAGE).flat_map(|(host, role)| {
        role.volume_backends.iter().map(|(configuration, backend)| (format!("{}@{configuration}", host.id), backend))
    })
}

pub fn enabled_backends(resmgr: &Resmgr) -> Vec<String> {
    let enabled = services(resmgr).filter(|(host, _)| !resmgr.disabled_services.contains(host));
    enabled.map(|(_, backend)| backend.clone()).collect()
}

pub fn route(resmgr: &mut Resmgr, request: &Request) -> Result {
    match (request.method.as_str(), request.path().as_slice()) {
        ("GET", [.., "os-services"]) => {
            let view = |(host, _): (String, _)| {
                let status = if resmgr.disabled_services.contains(&host) { "disabled" } else { "enabled" };
                json!({"binary": BINARY, "host": host, "zone": "nova", "status": status, "state": "up"})
            };
            Ok(Reply::ok(json!({"services": services(resmgr).map(view).collect::<Value>()})))
        }
        ("PUT", [.., "os-services", "enable"]) => {
            let given = request.json()?;
            let host = given.text("host");
            if given["binary"] != BINARY || !services(resmgr).any(|(known, _)| known == host) {
                return Err(Error::not_found(format!("Service could not be found on host {host}.")));
            }
            resmgr.disabled_services.remove(host);
            Ok(Reply::ok(json!({"binary": BINARY, "host": host, "status": "enabled", "disabled_reason": null})))
        }
        _ => Err(Error::no_route()),
    }
}
