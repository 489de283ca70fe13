//! The API's paths.

use serde_json::{Value, json};
use uuid::Uuid;

use super::engine::{Engine, by_id};
use super::reply::{Fault, Result, ok};
use super::request::Request;
use super::{affinity, attachments, disks, guest, nics, power, search, tags, templates, transfers, vms};

pub fn route(engine: &mut Engine, request: &Request, path: &[&str]) -> Result {
    // Collections and IDs alternate.
    if let Some(id) = path.iter().skip(1).step_by(2).find(|id| Uuid::try_parse(id).is_err()) {
        return Err(Fault::new(400, "Operation failed", &format!("Invalid UUID string: {id}")));
    }
    let method = request.parts.method.as_str();
    match (method, path) {
        ("GET", []) => {
            let version = json!({"major": 4, "minor": 5, "build": 6, "full_version": "4.5.6"});
            Ok(ok("api", &json!({"product_info": {"name": "oVirt Engine", "version": version}})))
        }
        ("GET", ["vms"]) => Ok(vms::list(engine, request)),
        ("POST", ["vms"]) => vms::create(engine, request),
        (_, ["vms", vm, below @ ..]) => {
            engine.vm(vm)?;
            of_vm(engine, request, vm, below)
        }
        (_, ["disks", below @ ..]) => disks::route(engine, request, method, below),
        (_, ["imagetransfers", below @ ..]) => transfers::route(engine, request, method, below),
        (_, ["templates", below @ ..]) => templates::route(engine, request, method, below),
        (_, ["tags", below @ ..]) => tags::route(engine, request, method, below),
        (_, ["clusters", cluster, "affinitygroups", below @ ..]) => {
            by_id(&engine.site.clusters, cluster)?;
            affinity::route(engine, request, cluster, method, below)
        }
        ("GET", ["clusters", cluster, "networks"]) => {
            let center = &by_id(&engine.site.clusters, cluster)?["data_center"];
            Ok(ok(
                "networks",
                &engine.site.networks.iter().filter(|it| it["data_center"] == *center).cloned().collect(),
            ))
        }
        ("GET", [collection]) => {
            let (name, items) = read_only(engine, collection)?;
            Ok(search::list(engine, request, &format!("{name}s"), items.iter().cloned()))
        }
        ("GET", [collection, id]) => {
            let (name, items) = read_only(engine, collection)?;
            Ok(ok(name, by_id(items, id)?))
        }
        _ => Err(Fault::not_found()),
    }
}

fn of_vm(engine: &mut Engine, request: &Request, vm: &str, path: &[&str]) -> Result {
    let method = request.parts.method.as_str();
    match (method, path) {
        ("GET", []) => Ok(ok("vm", &engine.vm(vm)?.view(request))),
        ("PUT", []) => vms::update(engine, request, vm),
        ("DELETE", []) => vms::delete(engine, request, vm),
        ("GET", ["reporteddevices"]) => Ok(ok("reported_devices", &guest::devices(engine.vm(vm)?))),
        (_, ["diskattachments", below @ ..]) => attachments::route(engine, request, vm, method, below),
        (_, ["nics", below @ ..]) => nics::route(engine, request, vm, method, below),
        (_, ["tags", below @ ..]) => tags::of_vm(engine, request, vm, method, below),
        ("POST", [action]) => power::act(engine, vm, action, &request.body("action")?).map_err(Fault::of_action),
        _ => Err(Fault::not_found()),
    }
}

/// A collection's element name and its items.
fn read_only<'a>(engine: &'a Engine, collection: &str) -> Result<(&'static str, &'a [Value])> {
    let site = &engine.site;
    Ok(match collection {
        "clusters" => ("cluster", &site.clusters),
        "datacenters" => ("data_center", &site.data_centers),
        "hosts" => ("host", &site.hosts),
        "jobs" => ("job", &engine.jobs),
        "networks" => ("network", &site.networks),
        "storagedomains" => ("storage_domain", &site.storage_domains),
        "vnicprofiles" => ("vnic_profile", &site.vnic_profiles),
        _ => return Err(Fault::not_found()),
    })
}
