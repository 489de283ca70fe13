//! Host configs, and their assignment to hosts.

use serde_json::{Value, json};

use super::resmgr::{Resmgr, crash, no_route, ok, refusal};
use super::{blueprint, host};
use crate::openstack::{Error, Fields, Reply, Request, Result, new_id};

const LABELS: &str = "networkLabels";
const REQUIRED_INTERFACES: [&str; 5] =
    ["mgmtInterface", "vmConsoleInterface", "hostLivenessInterface", "tunnelingInterface", "imagelibInterface"];
const OTHER_FIELDS: [&str; 5] = ["name", "clusterName", "liveMigrationInterface", LABELS, "gpuPci"];

pub fn route(resmgr: &mut Resmgr, request: &Request, path: &[&str]) -> Result {
    match (request.method.as_str(), path) {
        ("GET", []) => Ok(ok(&resmgr.host_configs.dump())),
        ("GET", [id]) => Ok(ok(find(resmgr, id)?)),
        ("POST", []) => {
            let given = request.json()?;
            let name = given["clusterName"].as_str().unwrap_or("None");
            if !resmgr.blueprints.iter().any(|it| it.parsed()["name"] == name) {
                return Err(blueprint::not_found(name));
            }
            store(resmgr, &new_id(), &given).map(|stored| ok(&stored))
        }
        ("PUT", [id]) => {
            let given = request.json()?;
            check_update(find(resmgr, id)?, &given)?;
            store(resmgr, id, &given).map(|_| ok(&Value::Null))
        }
        ("DELETE", [id]) => {
            resmgr.host_configs.remove(id).ok_or_else(|| not_found(id))?;
            let stranded = resmgr.hosts.iter().filter(|host| host.config.as_deref() == Some(id));
            resmgr.hazards.extend(stranded.map(|host| format!("host {} is stranded: its config was deleted", host.id)));
            Ok(ok(&Value::Null))
        }
        _ => Err(no_route()),
    }
}

fn find<'a>(resmgr: &'a Resmgr, id: &str) -> Result<&'a Value> {
    resmgr.host_configs.get(id).ok_or_else(|| not_found(id))
}

fn not_found(id: &str) -> Error {
    refusal(404, "HostconfNotFound", format!("Hostconfig {id} not found"))
}

fn labels(config: &Value) -> impl Iterator<Item = (&String, &str)> {
    config[LABELS].as_object().into_iter().flatten().map(|(label, it)| (label, it.as_str().unwrap_or_default()))
}

fn store(resmgr: &mut Resmgr, id: &str, given: &Value) -> Result<Value> {
    let bad = |what: &str| {
        Err(refusal(400, "HostconfBadConfigInput", format!("Hostconfig parameter: {what} should have valid value for")))
    };
    if !given["name"].is_string() {
        return bad("name");
    }
    if let Some(missing) = REQUIRED_INTERFACES.iter().find(|field| given.text(field).is_empty()) {
        return bad(missing);
    }
    let labelled: Vec<_> = labels(given).map(|(_, interface)| interface).collect();
    if labelled.is_empty() {
        return bad(LABELS);
    }
    if !labelled.contains(&given.text("tunnelingInterface")) {
        return bad("physical net label for tunneling interface");
    }
    if given.list("gpuPci").iter().any(|address| address == "") {
        return bad("gpuPci items should not be empty");
    }
    if let Some((_, twice)) = labelled.iter().enumerate().find(|(index, it)| labelled[..*index].contains(it)) {
        let message = format!(" Host Interface {twice} is already used for another physical network");
        return Err(refusal(409, "HostIntfConflict", message));
    }
    let mut config: Value =
        REQUIRED_INTERFACES.iter().chain(&OTHER_FIELDS).map(|it| (*it, given[it].clone())).collect();
    config["id"] = json!(id);
    resmgr.host_configs.insert(config.clone());
    Ok(config)
}

fn check_update(old: &Value, given: &Value) -> Result<()> {
    if !given[LABELS].is_object() {
        return Err(crash());
    }
    let repointed = labels(given).find(|(label, interface)| old[LABELS].get(label).is_some_and(|it| it != interface));
    let what = match repointed {
        _ if given["name"] != old["name"] => "Name".into(),
        _ if given["clusterName"] != old["clusterName"] => "Cluster Name ".into(),
        Some((label, _)) => format!("Network Label {label}"),
        None => return Ok(()),
    };
    Err(refusal(400, "HostconfUpdateFail", format!("Hostconfig update failed, Changing {what} is not allowed")))
}

pub fn route_assignment(resmgr: &mut Resmgr, request: &Request, host_id: &str, id: &str) -> Result {
    let index = host::position(resmgr, host_id)?;
    let config = find(resmgr, id).cloned();
    let host = &mut resmgr.hosts[index];
    match request.method.as_str() {
        "PUT" if host.config.is_some() => {
            Err(refusal(409, "HostToHostconfigConflict", format!("Host {host_id} already has a hostconfig")))
        }
        "PUT" => {
            let config = config?;
            let mut named = REQUIRED_INTERFACES.iter().chain(&["liveMigrationInterface"]).map(|it| config.text(it));
            if let Some(bare) = named.find(|name| !name.is_empty() && !host.has_address_on(name)) {
                let message = format!("IP address not found for interface {bare} on host {host_id}");
                return Err(refusal(404, "HostIntfIpNotFound", message));
            }
            host.config = Some(id.into());
            Ok(ok(&Value::Null))
        }
        "DELETE" => {
            config?;
            if host.is_authorised(&resmgr.settings) {
                return Err(host.in_auth_state());
            }
            host.config.take_if(|held| held == id && !resmgr.settings.ignores_unassign);
            Ok(Reply::empty(204))
        }
        _ => Err(no_route()),
    }
}
