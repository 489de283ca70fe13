//! Neutron with ML2 and OVN's statuses.
//!
//! As in Neutron itself, one generic controller (`crud`, `list`) serves every kind from a table of
//! attributes, and each kind adds only its own rules.

mod address_scope;
mod attribute;
mod crud;
mod floating_ip;
mod ipam;
mod kind;
mod list;
mod network;
mod port;
mod quota;
mod router;
mod security_group;
mod security_rule;
mod seed;
mod segment;
mod subnet;
mod trunk;

use std::collections::{BTreeMap, HashMap};
use std::ops::{Index, IndexMut};

use serde_json::{Value, json};

use super::{Cloud, Dump, Error, Fields, Reply, Request, Result, Table, now};
use kind::Kind;
pub use port::{bind_port, unbind_port};
pub use seed::seed;

const EXTENSIONS: &str = "address-scope allowed-address-pairs binding dns-integration external-net extraroute \
    filter-validation multi-provider net-mtu net-mtu-writable pagination port-security port-trusted-vif project-id \
    provider quotas \
    revision-if-match router security-group standard-attr-description standard-attr-revisions standard-attr-tag \
    standard-attr-timestamp stateful-security-group subnet-dns-publish-fixed-ip tag-creation uplink-status-propagation \
    uplink-status-propagation-updatable trunk";

/// Other services read ports here. Anything else goes through [`handle`], with `Request::internal`.
pub struct Neutron {
    tables: [Table; Kind::ALL.len()],
    /// Subnet ID, then address, then port ID.
    allocations: HashMap<String, BTreeMap<u128, String>>,
    /// Limits that differ from the default, by project and kind.
    quotas: HashMap<(String, Kind), i64>,
    /// By project.
    default_groups: HashMap<String, String>,
}

impl Default for Neutron {
    fn default() -> Self {
        let tables = Kind::ALL.map(|kind| Table::indexed(kind.spec().indexes));
        Self { tables, allocations: HashMap::new(), quotas: HashMap::new(), default_groups: HashMap::new() }
    }
}

impl Index<Kind> for Neutron {
    type Output = Table;

    fn index(&self, kind: Kind) -> &Table {
        &self.tables[kind as usize]
    }
}

impl IndexMut<Kind> for Neutron {
    fn index_mut(&mut self, kind: Kind) -> &mut Table {
        &mut self.tables[kind as usize]
    }
}

impl Neutron {
    /// A port as an admin sees it.
    pub fn port(&self, id: &str) -> Option<&Value> {
        self[Kind::Port].get(id)
    }

    pub fn ports_of(&self, device_id: &str) -> Vec<&Value> {
        let ids = self[Kind::Port].ids("device_id", device_id);
        ids.iter().filter_map(|id| self.port(id)).collect()
    }

    fn get(&self, kind: Kind, id: &str) -> Result<&Value> {
        self[kind].get(id).ok_or_else(|| kind.not_found(id))
    }

    /// Sets fields of a resource, if it still exists, as a new revision.
    fn revise(&mut self, kind: Kind, id: &str, fields: &Value) {
        self[kind].update(id, |row| {
            row.merge(fields);
            row["revision_number"] = (row["revision_number"].as_u64().unwrap_or_default() + 1).into();
            row["updated_at"] = now().into();
        });
    }
}

pub fn handle(cloud: &mut Cloud, request: &Request) -> Result {
    let extension = |alias| json!({"alias": alias, "name": alias, "description": "", "links": []});
    match (request.method.as_str(), request.path().as_slice()) {
        ("GET", []) => {
            let links = json!([{"rel": "self", "href": format!("{}/networking/v2.0/", cloud.url)}]);
            Ok(Reply::ok(json!({"versions": [{"id": "v2.0", "status": "CURRENT", "links": links}]})))
        }
        ("GET", ["v2.0", "extensions"]) => {
            Ok(Reply::ok(json!({"extensions": EXTENSIONS.split(' ').map(extension).collect::<Value>()})))
        }
        ("GET", ["v2.0", "extensions", alias]) if EXTENSIONS.split(' ').any(|known| known == *alias) => {
            Ok(Reply::ok(json!({"extension": extension(alias)})))
        }
        (_, ["v2.0", "quotas", project_id]) => quota::handle(&mut cloud.neutron, request, project_id),
        ("PUT", ["v2.0", "routers", id, "add_router_interface"]) => router::add_interface(cloud, request, id),
        ("PUT", ["v2.0", "routers", id, "remove_router_interface"]) => router::remove_interface(cloud, request, id),
        ("PUT", ["v2.0", "trunks", id, "add_subports"]) => trunk::change_subports(cloud, request, id, true),
        ("PUT", ["v2.0", "trunks", id, "remove_subports"]) => trunk::change_subports(cloud, request, id, false),
        (_, ["v2.0", collection, rest @ ..]) => {
            let kind = Kind::ALL.into_iter().find(|kind| kind.plural().replace('_', "-") == *collection);
            crud::handle(cloud, request, kind.ok_or_else(Error::no_route)?, rest)
        }
        _ => Err(Error::no_route()),
    }
}

pub fn render_error(error: &Error) -> Reply {
    let kind =
        if error.kind.is_empty() { format!("HTTP{}", error.title().replace(' ', "")) } else { error.kind.clone() };
    Reply::json(error.status, json!({"NeutronError": {"type": kind, "message": error.message, "detail": ""}}))
}

pub fn dump(cloud: &Cloud, dump: &mut Dump) {
    let (neutron, admin) = (&cloud.neutron, cloud.keystone.admin());
    for kind in Kind::ALL {
        dump.insert(kind.plural(), neutron[kind].iter().map(|row| neutron.view(kind, &admin, row)).collect());
    }
}

/// One of Neutron's named exceptions.
fn error(status: u16, kind: &str, message: impl Into<String>) -> Error {
    Error::new(status, message).kind(kind)
}

fn invalid(reason: impl std::fmt::Display) -> Error {
    error(400, "InvalidInput", format!("Invalid input for operation: {reason}."))
}

fn bad_request(kind: Kind, reason: impl std::fmt::Display) -> Error {
    error(400, "BadRequest", format!("Bad {} request: {reason}.", kind.name()))
}

fn disallowed(rule: impl std::fmt::Display) -> Error {
    error(403, "PolicyNotAuthorized", format!("{rule} is disallowed by policy"))
}

/// The text of one field in each of `rows`.
fn column<'a>(rows: &'a [Value], field: &'a str) -> impl Iterator<Item = &'a str> {
    rows.iter().map(move |row| row.text(field))
}
