//! resmgr's state, routes and conventions.

use std::collections::BTreeSet;
use std::time::Instant;

use serde_json::{Value, json};

use super::blueprint::{self, Blueprint};
use super::host::{self, Host, Machine, Version};
use super::role::{self, Role, Stage};
use super::{Settings, cluster, host_config};
use crate::openstack::{Cloud, Error, Reply, Request, Result, Table};

#[derive(Default)]
pub struct Resmgr {
    /// As they were when the current call arrived.
    pub settings: Settings,
    /// Only the first one works.
    pub blueprints: Vec<Blueprint>,
    pub host_configs: Table,
    pub clusters: Vec<Value>,
    pub first_cluster_attempt: Option<Instant>,
    pub hosts: Vec<Host>,
    /// The `cinder-volume` services of roles that were removed. Giving the role again does not enable them.
    pub disabled_services: BTreeSet<String>,
    /// The harm done by calls that resmgr does not refuse.
    pub hazards: Vec<String>,
}

impl Resmgr {
    pub fn authorise(&mut self, machine: Machine) -> String {
        let host = Host::new(machine);
        let id = host.id.clone();
        self.hosts.push(host);
        id
    }

    pub fn advance(&mut self, settings: Settings) {
        self.hosts.iter_mut().for_each(|host| host.advance(&settings));
        self.settings = settings;
    }

    /// The region's blueprint, or null.
    pub fn blueprint(&self) -> Value {
        self.blueprints.first().map(Blueprint::parsed).unwrap_or_default()
    }

    /// Wherever a role of this name is, at any stage.
    pub fn holders(&self, name: &'static str) -> impl Iterator<Item = (&Host, &Role)> {
        self.hosts.iter().filter_map(move |host| Some((host, host.role(name)?)))
    }

    pub fn applied(&self, name: &'static str) -> impl Iterator<Item = (&Host, &Role)> {
        self.holders(name).filter(|(_, role)| role.stage == Stage::Applied)
    }

    pub fn dump(&self) -> Value {
        let host = |host: &Host| {
            let mut view = host.view(Version::V2, &self.settings);
            view["v1"] = host.view(Version::V1, &self.settings);
            view
        };
        json!({
            "blueprints": self.blueprints.iter().map(Blueprint::parsed).collect::<Value>(),
            "hostconfigs": self.host_configs.dump(),
            "clusters": self.clusters.iter().map(|it| cluster::view(self, it)).collect::<Value>(),
            "hosts": self.hosts.iter().map(host).collect::<Value>(),
            "hazards": self.hazards,
        })
    }
}

pub fn answer(resmgr: &mut Resmgr, cloud: &mut Cloud, request: &Request) -> Reply {
    route(resmgr, cloud, request).unwrap_or_else(|error| {
        let body = match (error.kind.as_str(), error.message.as_str()) {
            ("", "") => json!({"code": error.status, "title": error.title(), "description": error.title()}),
            ("", message) => json!({"message": message}),
            (name, message) => json!({"message": format!("{name}: {message}")}),
        };
        Reply::json(error.status, body)
    })
}

fn route(resmgr: &mut Resmgr, cloud: &mut Cloud, request: &Request) -> Result {
    if !request.method.is_safe() && !request.caller.is_admin() {
        return Err(Error::new(403, ""));
    }
    let path = request.path();
    let version = match path.first() {
        Some(&"v1") => Version::V1,
        Some(&"v2") => Version::V2,
        _ => return Err(no_route()),
    };
    match (version, &path[1..]) {
        (Version::V2, ["blueprint", rest @ ..]) => blueprint::route(resmgr, request, rest),
        (Version::V2, ["hostconfigs", rest @ ..]) => host_config::route(resmgr, request, rest),
        (Version::V2, ["clusters", rest @ ..]) => cluster::route(resmgr, request, rest),
        (Version::V2, ["hosts", host, "hostconfig", id]) => host_config::route_assignment(resmgr, request, host, id),
        (Version::V1, ["roles", name]) if request.method == "GET" => role::describe(name),
        (_, ["hosts", host, "roles", name]) => role::route(resmgr, cloud, request, version, host, name),
        (_, ["hosts", rest @ ..]) => host::route(resmgr, request, version, rest),
        _ => Err(no_route()),
    }
}

/// A 200 as Python writes it, with a space after each `:` and `,`. Null is a body too.
pub fn ok(json: &impl ToString) -> Reply {
    let (mut spaced, mut in_string, mut escaped) = (String::new(), false, false);
    for character in json.to_string().chars() {
        if in_string || !character.is_whitespace() {
            spaced.push(character);
        }
        if !in_string && matches!(character, ':' | ',') {
            spaced.push(' ');
        }
        in_string ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
    }
    Reply::raw(200, "application/json", spaced)
}

pub fn refusal(status: u16, name: &str, message: impl Into<String>) -> Error {
    Error::new(status, message).kind(name)
}

/// An exception that resmgr did not expect.
pub fn crash() -> Error {
    Error::new(500, "")
}

pub fn no_route() -> Error {
    Error::new(404, "")
}
