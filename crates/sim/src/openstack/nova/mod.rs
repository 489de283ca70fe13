//! Nova, from microversion 2.1 to 2.79.

mod actions;
mod block_devices;
mod boot;
mod create;
mod flavors;
mod groups;
mod interfaces;
mod keypairs;
mod list;
mod resize;
mod scheduler;
pub mod schema;
mod server;
#[cfg(test)]
pub mod tests;
mod view;
mod volumes;
pub mod wsgi;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Cloud, Dump, Error, Reply, Request, Result, Table};
pub use flavors::seed;
pub use wsgi::render_error;

const NEWEST: u16 = 79;
const ZONE: &str = "nova";

#[derive(Default)]
pub struct Nova {
    flavors: Table,
    /// By user, then by name.
    keypairs: BTreeMap<String, Table>,
    groups: BTreeMap<String, groups::Group>,
    servers: server::Servers,
}

/// A request with its microversion: 71 stands for 2.71.
#[derive(Clone, Copy)]
struct Call<'a> {
    request: &'a Request,
    version: u16,
}

impl Call<'_> {
    fn body(self, key: &str, rule: &schema::Rule) -> Result<Value> {
        schema::body(self.request, key, rule, self.version)
    }

    fn require_role(self, role: &str, policy: &str) -> Result<()> {
        wsgi::require_role(self.request, role, &format!("os_compute_api:{policy}"))
    }

    /// Drops the fields that later microversions added.
    fn trim(self, mut view: Value, added: &[(u16, &str)]) -> Value {
        if let Some(fields) = view.as_object_mut() {
            for (_, field) in added.iter().filter(|(since, _)| *since > self.version) {
                fields.remove(*field);
            }
        }
        view
    }
}

pub fn handle(cloud: &mut Cloud, request: &Request) -> Result {
    let asked = wsgi::asked_version(request, "compute").or(request.header("x-openstack-nova-api-version"));
    let version = wsgi::microversion(asked, 2, 1, NEWEST)?;
    let call = Call { request, version };
    let method = request.method.as_str();
    let reply = match (method, request.path().as_slice()) {
        ("GET", []) => Ok(Reply::ok(json!({"versions": [discovery(cloud)]}))),
        ("GET", ["v2.1"]) => Ok(Reply::ok(json!({"version": discovery(cloud)}))),
        (_, ["v2.1", "flavors", rest @ ..]) => flavors::route(cloud, call, rest),
        (_, ["v2.1", "os-keypairs", rest @ ..]) => keypairs::route(cloud, call, rest),
        (_, ["v2.1", "os-server-groups", rest @ ..]) => groups::route(cloud, call, rest),
        ("GET", ["v2.1", "os-availability-zone"]) => {
            let zone = json!({"zoneName": ZONE, "zoneState": {"available": true}, "hosts": null});
            Ok(Reply::ok(json!({"availabilityZoneInfo": [zone]})))
        }
        ("POST", ["v2.1", "servers"]) => create::create(cloud, call),
        ("GET", ["v2.1", "servers"]) => list::list(cloud, call, view::brief),
        ("GET", ["v2.1", "servers", "detail"]) => list::list(cloud, call, view::detail),
        (_, ["v2.1", "servers", id, rest @ ..]) => route_server(cloud, call, id, rest),
        _ => Err(Error::no_route()),
    };
    Ok(reply?
        .header("openstack-api-version", format!("compute 2.{version}"))
        .header("x-openstack-nova-api-version", format!("2.{version}")))
}

fn route_server(cloud: &mut Cloud, call: Call, id: &str, path: &[&str]) -> Result {
    if !call.request.caller.owns(&cloud.nova.servers.get(id)?.project_id) {
        return Err(server::not_found(id));
    }
    if !call.request.method.is_safe() {
        call.require_role("member", "servers:update")?;
    }
    match (call.request.method.as_str(), path) {
        ("GET", []) => view::show(cloud, call, id),
        ("PUT", []) => actions::update(cloud, call, id),
        ("DELETE", []) => boot::delete(cloud, id),
        ("POST", ["action"]) => actions::act(cloud, call, id),
        ("GET", ["os-instance-actions", rest @ ..]) => resize::show_log(cloud, id, rest),
        (_, ["tags", rest @ ..]) if call.version >= 26 => actions::tags(cloud, call, id, rest),
        (_, ["metadata", rest @ ..]) => actions::metadata(cloud, call, id, rest),
        (_, ["os-interface", rest @ ..]) => interfaces::route(cloud, call, id, rest),
        (_, ["os-volume_attachments", rest @ ..]) => volumes::route(cloud, call, id, rest),
        _ => Err(Error::no_route()),
    }
}

fn discovery(cloud: &Cloud) -> Value {
    json!({
        "id": "v2.1", "status": "CURRENT", "version": format!("2.{NEWEST}"), "min_version": "2.1",
        "updated": "2013-07-23T11:33:21Z",
        "links": [{"rel": "self", "href": format!("{}/compute/v2.1/", cloud.url)}],
    })
}

fn links(cloud: &Cloud, path: &str) -> Value {
    wsgi::links(&format!("{}/compute", cloud.url), "v2.1", path)
}

pub fn dump(cloud: &Cloud, dump: &mut Dump) {
    let request = Request { caller: cloud.keystone.admin(), ..Request::default() };
    let call = Call { request: &request, version: NEWEST };
    let nova = &cloud.nova;
    dump.insert("flavors".into(), nova.flavors.dump());
    dump.insert("keypairs".into(), nova.keypairs.values().flat_map(Table::iter).cloned().collect());
    dump.insert("server_groups".into(), nova.groups.values().map(|group| group.view(call)).collect());
    dump.insert("servers".into(), nova.servers.after("").map(|server| view::full(cloud, call, server)).collect());
}
