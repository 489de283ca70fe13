//! Flavors and their extra specs.

use axum::http::Method;
use serde_json::{Value, json};

use super::schema::Rule::{Any, Boolean, Integer, Metadata, Name, Nullable, Object, Required, Since, Text, Word};
use super::schema::{Rule, boolean, integer};
use super::{Call, links, wsgi};
use crate::openstack::{Caller, Cloud, Error, Fields, Reply, Request, Result, Table, new_id};

pub const EPHEMERAL: &str = "OS-FLV-EXT-DATA:ephemeral";
const PUBLIC: &str = "os-flavor-access:is_public";

const DESCRIPTION: Rule = Nullable(&Text(0, 65535));
const FLAVOR: Rule = Object(&[
    ("name", Required(&Name)),
    ("id", Nullable(&Word("._ -"))),
    ("ram", Required(&Integer(1))),
    ("vcpus", Required(&Integer(1))),
    ("disk", Required(&Integer(0))),
    (EPHEMERAL, Integer(0)),
    ("swap", Integer(0)),
    ("rxtx_factor", Any),
    (PUBLIC, Boolean),
    ("description", Since(55, &DESCRIPTION)),
]);
const UPDATE: Rule = Object(&[("description", Required(&DESCRIPTION))]);

/// ID, name, MiB of memory, GiB of disk and vCPUs.
const DEVSTACK: [(&str, &str, u32, u32, u32); 12] = [
    ("42", "m1.nano", 192, 1, 1),
    ("84", "m1.micro", 256, 1, 1),
    ("1", "m1.tiny", 512, 1, 1),
    ("2", "m1.small", 2048, 20, 1),
    ("3", "m1.medium", 4096, 40, 2),
    ("4", "m1.large", 8192, 80, 4),
    ("5", "m1.xlarge", 16384, 160, 8),
    ("c1", "cirros256", 256, 1, 1),
    ("d1", "ds512M", 512, 5, 1),
    ("d2", "ds1G", 1024, 10, 1),
    ("d3", "ds2G", 2048, 10, 2),
    ("d4", "ds4G", 4096, 20, 4),
];

pub fn seed(cloud: &mut Cloud) -> Result<()> {
    cloud.nova.flavors = Table::indexed(&["name"]);
    for (id, name, ram, disk, vcpus) in DEVSTACK {
        let body = json!({"flavor": {"id": id, "name": name, "ram": ram, "disk": disk, "vcpus": vcpus}});
        super::handle(cloud, &Request::internal(&cloud.keystone.admin(), Method::POST, "v2.1/flavors", &body))?;
    }
    Ok(())
}

pub(super) fn route(cloud: &mut Cloud, call: Call, path: &[&str]) -> Result {
    match (call.request.method.as_str(), path) {
        ("GET", [] | ["detail"]) => list(cloud, call, !path.is_empty()),
        ("POST", []) => create(cloud, call),
        ("GET", [id]) => show(cloud, call, id),
        ("PUT", [id]) if call.version >= 55 => {
            call.require_role("admin", "os-flavor-manage:update")?;
            let change = call.body("flavor", &UPDATE)?;
            cloud.nova.flavors.update(id, |flavor| flavor.merge(&change));
            show(cloud, call, id)
        }
        ("DELETE", [id]) => {
            call.require_role("admin", "os-flavor-manage:delete")?;
            find(cloud, &call.request.caller, id)?;
            cloud.nova.flavors.remove(id);
            Ok(Reply::empty(202))
        }
        (_, [id, "os-extra_specs", rest @ ..]) => extra_specs(cloud, call, id, rest),
        _ => Err(Error::no_route()),
    }
}

pub fn find<'a>(cloud: &'a Cloud, caller: &Caller, id: &str) -> Result<&'a Value> {
    let visible = cloud.nova.flavors.get(id).filter(|flavor| flavor.flag(PUBLIC) || caller.is_admin());
    visible.ok_or_else(|| Error::not_found(format!("Flavor {id} could not be found.")))
}

fn show(cloud: &Cloud, call: Call, id: &str) -> Result {
    Ok(Reply::ok(json!({"flavor": view(cloud, call, find(cloud, &call.request.caller, id)?, true)})))
}

fn view(cloud: &Cloud, call: Call, flavor: &Value, detailed: bool) -> Value {
    let brief = || json!({"id": flavor["id"], "name": flavor["name"], "description": flavor["description"]});
    let mut view = if detailed { flavor.clone() } else { brief() };
    view["links"] = links(cloud, &format!("flavors/{}", flavor.text("id")));
    if view["swap"] == 0 && call.version < 75 {
        view["swap"] = "".into();
    }
    call.trim(view, &[(55, "description"), (61, "extra_specs")])
}

fn list(cloud: &Cloud, call: Call, detailed: bool) -> Result {
    let (request, flavors) = (call.request, &cloud.nova.flavors);
    let public = wsgi::publicity(request)?;
    let marker = request.param("marker");
    if let Some(marker) = marker.filter(|marker| flavors.get(marker).is_none()) {
        return Err(Error::bad_request(format!("marker [{marker}] not found")));
    }
    let least = |name| match request.param(name) {
        Some(text) => text.parse().map_err(|_| Error::bad_request(format!("Invalid {name} filter [{text}]"))),
        None => Ok(0),
    };
    let (ram, disk) = (least("minRam")?, least("minDisk")?);
    let matching = flavors.after(marker.unwrap_or_default()).filter(|flavor| {
        public.is_none_or(|public| flavor.flag(PUBLIC) == public)
            && flavor["ram"].as_i64() >= Some(ram)
            && flavor["disk"].as_i64() >= Some(disk)
    });
    let (page, next) = request.page(cloud.settings().page_size, matching, |flavor| flavor.text("id").into())?;
    let views = page.into_iter().map(|flavor| view(cloud, call, flavor, detailed));
    Ok(wsgi::listing("flavors", "flavors_links", views, next))
}

fn create(cloud: &mut Cloud, call: Call) -> Result {
    let body = call.body("flavor", &FLAVOR)?;
    call.require_role("admin", "os-flavor-manage:create")?;
    let (id, name) = (body["id"].as_str().map_or_else(new_id, String::from), body.text("name"));
    if cloud.nova.flavors.get(&id).is_some() {
        return Err(Error::conflict(format!("Flavor with ID {id} already exists.")));
    }
    if cloud.nova.flavors.find("name", name).next().is_some() {
        return Err(Error::conflict(format!("Flavor with name {name} already exists.")));
    }
    let mut flavor = json!({
        "id": id, "name": name, "description": body["description"], "extra_specs": {}, "rxtx_factor": 1.0,
        "OS-FLV-DISABLED:disabled": false, PUBLIC: boolean(&body[PUBLIC]).unwrap_or(true),
    });
    for size in ["ram", "vcpus", "disk", "swap", EPHEMERAL] {
        flavor[size] = integer(&body[size]).unwrap_or(0).into();
    }
    cloud.nova.flavors.insert(flavor);
    show(cloud, call, &id)
}

fn extra_specs(cloud: &mut Cloud, call: Call, id: &str, path: &[&str]) -> Result {
    let mut specs = find(cloud, &call.request.caller, id)?["extra_specs"].clone();
    let reply = match (call.request.method.as_str(), path) {
        ("GET", []) => Reply::ok(json!({"extra_specs": specs})),
        ("POST", []) => {
            call.require_role("admin", "os-flavor-extra-specs:create")?;
            let added = call.body("extra_specs", &Metadata)?;
            specs.merge(&added);
            Reply::ok(json!({"extra_specs": added}))
        }
        ("DELETE", [key]) => {
            call.require_role("admin", "os-flavor-extra-specs:delete")?;
            let removed = specs.as_object_mut().and_then(|specs| specs.remove(*key));
            removed.ok_or_else(|| Error::not_found(format!("Flavor {id} has no extra specs with key {key}.")))?;
            Reply::empty(200)
        }
        _ => return Err(Error::no_route()),
    };
    cloud.nova.flavors.update(id, |flavor| flavor["extra_specs"] = specs);
    Ok(reply)
}
