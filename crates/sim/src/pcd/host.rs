//! Hosts, and how each version of the API shows them.

use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Settings;
use super::resmgr::{Resmgr, no_route, ok, refusal};
use super::role::{Role, Stage};
use crate::openstack::{Error, Fields, Request, Result, new_id};

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    V1,
    V2,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Machine {
    /// Absent until the host reports in.
    pub hostname: Option<String>,
    /// Those that have an address.
    #[serde(default)]
    pub interfaces: Vec<String>,
}

pub struct Host {
    pub id: String,
    pub config: Option<String>,
    pub roles: Vec<Role>,
    machine: Machine,
    last_role_gone: Option<Instant>,
}

impl Host {
    pub fn new(machine: Machine) -> Self {
        Self { id: new_id(), config: None, roles: Vec::new(), machine, last_role_gone: None }
    }

    pub fn role(&self, name: &str) -> Option<&Role> {
        self.roles.iter().find(|role| role.name == name)
    }

    /// The role that has put a granular role on the host.
    pub fn provider_of(&self, granular: &str) -> Option<&Role> {
        self.roles.iter().find(|role| role.shown().contains(&granular))
    }

    pub fn has_address_on(&self, interface: &str) -> bool {
        self.machine.interfaces.iter().any(|name| name == interface)
    }

    pub fn is_authorised(&self, settings: &Settings) -> bool {
        !self.roles.is_empty() || self.last_role_gone.is_some_and(|time| time.elapsed() < settings.release_time)
    }

    pub fn in_auth_state(&self) -> Error {
        let message = format!("Host {} is authorized with roles assigned, please remove the roles first", self.id);
        refusal(403, "HostInAuthState", message)
    }

    pub fn advance(&mut self, settings: &Settings) {
        let mut left = self.roles.len();
        self.roles.retain_mut(|role| {
            role.advance(settings, left == 1);
            if role.stage == Stage::Gone {
                left -= 1;
                self.last_role_gone = Some(role.since);
            }
            role.stage != Stage::Gone
        });
    }

    /// Each version leaves out the other's fields, so that reading the wrong one shows.
    pub fn view(&self, version: Version, settings: &Settings) -> Value {
        let mut view = json!({"id": self.id, "extensions": ""});
        if let Some(hostname) = &self.machine.hostname {
            let addresses = self.machine.interfaces.iter().zip(11..).map(|(name, n)| (name, format!("192.0.2.{n}")));
            view.merge(&json!({
                "info": {
                    "hostname": hostname, "os_family": "Linux", "arch": "x86_64", "os_info": "Ubuntu 22.04",
                    "responding": true, "last_response_time": null,
                },
                "hypervisor_info": {"hypervisor_type": "kvm"},
                "extensions": {"interfaces": {"status": "ok", "data": {"iface_ip": addresses.collect::<Value>()}}},
            }));
        }
        if version == Version::V2 {
            view["roles"] = self.roles.iter().filter(|role| role.is_cluster_role()).map(|role| role.name).collect();
            view["hostconfig_id"] = json!(self.config);
            return view;
        }
        let states =
            self.roles.iter().flat_map(|role| role.shown().iter().map(|it| (*it, role.state_of(it, settings))));
        view["roles"] = states.clone().map(|(name, _)| name).collect();
        if !self.roles.is_empty() {
            let has = |status: &&str| self.roles.iter().any(|role| role.status(settings) == *status);
            view["role_status"] = ["failed", "converging"].into_iter().find(has).unwrap_or("ok").into();
            view["roles_status_details"] = states.collect();
        }
        view
    }
}

pub fn route(resmgr: &Resmgr, request: &Request, version: Version, path: &[&str]) -> Result {
    let view = |host: &Host| host.view(version, &resmgr.settings);
    match (request.method.as_str(), path) {
        _ if request.query.iter().any(|(key, _)| key != "role_settings") => Err(Error::new(400, "")),
        ("GET", []) => Ok(ok(&resmgr.hosts.iter().map(view).collect::<Value>())),
        ("GET", [id]) => Ok(ok(&view(&resmgr.hosts[position(resmgr, id)?]))),
        _ => Err(no_route()),
    }
}

/// Finds a host as the per-host paths do: not in the window after its last role has gone.
pub fn position(resmgr: &Resmgr, id: &str) -> Result<usize> {
    let is_found = |host: &Host| host.id == id && host.roles.iter().all(|role| role.stage != Stage::Lingering);
    resmgr.hosts.iter().position(is_found).ok_or_else(|| refusal(404, "HostNotFound", format!("Host {id} not found")))
}
