//! A VM's network interfaces.

use serde_json::{Value, json};

use super::engine::{Engine, by_id, new_id, reference, store};
use super::reply::{Fault, Result, complete, created, ok, require};
use super::request::Request;
use super::xml::Doc;

const PLUGGED: &str = "The VM Network Interface is plugged to a running VM.";

pub fn route(engine: &mut Engine, request: &Request, vm: &str, method: &str, path: &[&str]) -> Result {
    let nics = &engine.vm(vm)?.nics;
    match (method, path) {
        ("GET", []) => Ok(ok("nics", &nics.clone().into())),
        ("GET", [id]) => Ok(ok("nic", by_id(nics, id)?)),
        ("POST", []) => add(engine, vm, &request.body("nic")?),
        ("PUT", [id]) => Ok(ok("nic", &update(engine, vm, id, &request.update("nic", id)?)?)),
        ("POST", [id, action @ ("activate" | "deactivate")]) => {
            request.body("action")?;
            update(engine, vm, id, &json!({"plugged": *action == "activate"})).map_err(Fault::of_action)?;
            Ok(complete())
        }
        ("DELETE", [id]) => {
            let vm = engine.vm_mut(vm)?;
            let plugged = by_id(&vm.nics, id)?["plugged"].is_true();
            vm.must_be(&["up", "down"], "remove Interface")?;
            if plugged && !vm.is_down() {
                return Err(Fault::conflict(format!("Cannot remove Interface. {PLUGGED}")));
            }
            vm.nics.retain(|nic| nic.id() != *id);
            Ok(complete())
        }
        _ => Err(Fault::not_found()),
    }
}

pub fn next_mac(engine: &mut Engine) -> String {
    engine.macs_issued = engine.macs_issued.wrapping_add(1);
    let [high, low] = engine.macs_issued.to_be_bytes();
    format!("56:6f:00:00:{high:02x}:{low:02x}")
}

fn add(engine: &mut Engine, vm: &str, body: &Value) -> Result {
    require(body, "Nic", &["name"])?;
    if !["up", "down", "image_locked"].contains(&engine.vm(vm)?.status) {
        return Err(Fault::conflict("Cannot add a Network Interface when VM is not Down, Up or Image-Locked."));
    }
    let defaults = json!({
        "id": new_id(), "vm": {"id": vm}, "interface": "virtio", "plugged": true, "linked": true,
        "mac": {"address": next_mac(engine)},
    });
    let nic = configure(engine, vm, defaults, body)?;
    engine.vm_mut(vm)?.nics.push(nic.clone());
    Ok(created("nic", nic, false))
}

fn update(engine: &mut Engine, vm_id: &str, id: &str, body: &Value) -> Result<Value> {
    let vm = engine.vm(vm_id)?;
    let old = by_id(&vm.nics, id)?;
    vm.must_be(&["up", "down"], "edit Interface")?;
    let new = configure(engine, vm_id, old.clone(), body)?;
    let in_use = !vm.is_down() && old["plugged"].is_true() && new["plugged"].is_true();
    if in_use && ["interface", "mac"].iter().any(|key| new[key] != old[key]) {
        return Err(Fault::conflict(format!("Cannot edit Interface. {PLUGGED}")));
    }
    store(&mut engine.vm_mut(vm_id)?.nics, &new);
    Ok(new)
}

fn configure(engine: &Engine, vm: &str, mut nic: Value, body: &Value) -> Result<Value> {
    let (vm, site) = (engine.vm(vm)?, &engine.site);
    nic.merge(&body.only(&["name", "interface", "plugged", "linked", "mac"]));
    nic["mac"]["address"] = nic["mac"]["address"].text().to_lowercase().into();
    if let Some(id) = body["vnic_profile"]["id"].as_str() {
        let profile = by_id(&site.vnic_profiles, id).map_err(|_| Fault::no_entity(id))?;
        let center = &by_id(&site.clusters, vm.doc["cluster"].id())?["data_center"];
        if by_id(&site.networks, profile["network"].id())?["data_center"] != *center {
            return Err(Fault::conflict("The specified Logical Network doesn't exist in the current Cluster."));
        }
        nic["vnic_profile"] = reference(id);
    } else if body.get("vnic_profile").is_some() {
        // A profile's name alone silently leaves the NIC without a network.
        nic.take_child("vnic_profile");
    }
    let shares = |nics: &[Value], key: &str| nics.iter().any(|other| other[key] == nic[key] && other.id() != nic.id());
    if shares(&vm.nics, "name") {
        return Err(Fault::conflict("Network interface name is already in use"));
    }
    if let Some(owner) = engine.vms.values().find(|other| shares(&other.nics, "mac")) {
        let (mac, owner) = (nic["mac"]["address"].text(), owner.name());
        return Err(Fault::conflict(format!("MAC Address {mac} is already in use by VM or snapshot: {owner}.")));
    }
    Ok(nic)
}
