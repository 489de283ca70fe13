//! A VM's disk attachments. An attachment has its disk's ID.

use serde_json::{Value, json};

use super::disks;
use super::engine::{Engine, by_id, store};
use super::reply::{Fault, Result, complete, created, ok, require};
use super::request::Request;
use super::vm::Vm;
use super::xml::Doc;

const SETTINGS: [&str; 6] = ["interface", "bootable", "active", "read_only", "pass_discard", "uses_scsi_reservation"];

pub fn route(engine: &mut Engine, request: &Request, vm: &str, method: &str, path: &[&str]) -> Result {
    let attachments = &engine.vm(vm)?.attachments;
    match (method, path) {
        ("GET", []) => list(engine, request, attachments),
        ("GET", [id]) => Ok(ok("disk_attachment", &view(engine, request, by_id(attachments, id)?)?)),
        ("POST", []) => attach(engine, vm, &request.body("disk_attachment")?),
        ("PUT", [id]) => update(engine, vm, id, &request.update("disk_attachment", id)?),
        ("DELETE", [id]) => detach(engine, vm, id, request.parameter("detach_only") != Some("false")),
        _ => Err(Fault::not_found()),
    }
}

pub fn list(engine: &Engine, request: &Request, attachments: &[Value]) -> Result {
    Ok(ok("disk_attachments", &attachments.iter().map(|it| view(engine, request, it)).collect::<Result<_>>()?))
}

fn view(engine: &Engine, request: &Request, attachment: &Value) -> Result<Value> {
    let mut view = attachment.clone();
    if request.parameter("follow") == Some("disk") {
        view["disk"] = engine.disk(attachment.id())?.doc.clone();
    }
    Ok(view)
}

fn attach(engine: &mut Engine, vm_id: &str, body: &Value) -> Result {
    const WHAT: &str = "attach Virtual Disk";
    require(body, "DiskAttachment", &["interface", "disk"])?;
    let (vm, existing) = (engine.vm(vm_id)?, body["disk"]["id"].as_str());
    vm.must_be(&["down", "up", "paused"], WHAT)?;
    let mut attachment = json!({
        "id": existing, "vm": {"id": vm_id}, "active": existing.is_none(), "bootable": false, "read_only": false,
        "pass_discard": false, "uses_scsi_reservation": false,
    });
    attachment.merge(&body.only(&SETTINGS));
    if let Some(id) = existing {
        let disk = engine.disk(id).map_err(|_| Fault::no_entity(id))?.unlocked(WHAT)?;
        if by_id(&vm.attachments, id).is_ok() {
            return Err(Fault::conflict(format!("Cannot {WHAT}. The disk is already attached to VM.")));
        }
        if !disk.doc["shareable"].is_true() && engine.users_of(id).next().is_some() {
            return Err(Fault::conflict(format!(
                "Cannot {WHAT}. The disk is not shareable and is already attached to a VM."
            )));
        }
    }
    check(engine, vm, &attachment, attachment["active"].is_true(), WHAT)?;
    let id = existing.map_or_else(|| disks::create(engine, &body["disk"]), |id| Ok(id.into()))?;
    attachment.merge(&json!({"id": id, "disk": {"id": id}}));
    engine.vm_mut(vm_id)?.attachments.push(attachment.clone());
    Ok(created("disk_attachment", attachment, existing.is_none()))
}

/// `plugs` says that the disk is being plugged or unplugged.
fn check(engine: &Engine, vm: &Vm, attachment: &Value, plugs: bool, what: &str) -> Result<()> {
    let boot = vm.attachments.iter().find(|other| other["bootable"].is_true() && other.id() != attachment.id());
    let objection = if let Some(boot) = boot.filter(|_| attachment["bootable"].is_true()) {
        format!("Disk {} in VM {} is already marked as boot.", engine.disk(boot.id())?.doc["alias"].text(), vm.name())
    } else if attachment["interface"] == "virtio_scsi" && !vm.doc["virtio_scsi"]["enabled"].is_true() {
        "VirtIO-SCSI is disabled for the VM".into()
    } else if attachment["interface"] == "ide" && plugs && !vm.is_down() {
        "The disk's interface does not support hot plugging.".into()
    } else {
        return Ok(());
    };
    Err(Fault::conflict(format!("Cannot {what}. {objection}")))
}

fn update(engine: &mut Engine, vm_id: &str, id: &str, body: &Value) -> Result {
    const WHAT: &str = "edit Virtual Disk";
    let vm = engine.vm(vm_id)?;
    let old = by_id(&vm.attachments, id)?;
    vm.must_be(&["down", "up", "paused"], WHAT)?;
    engine.disk(id)?.unlocked(WHAT)?;
    let mut new = old.clone();
    new.merge(&body.only(&SETTINGS));
    let in_use = !vm.is_down() && old["active"].is_true();
    if in_use && ["interface", "read_only"].iter().any(|key| new[key] != old[key]) {
        return Err(Fault::conflict(format!("Cannot {WHAT}. At least one of the VMs is not down.")));
    }
    check(engine, vm, &new, new["active"] != old["active"], WHAT)?;
    if body["disk"].as_object().is_some_and(|disk| disk.keys().any(|key| key != "id")) {
        disks::update(engine, id, &body["disk"])?;
    }
    store(&mut engine.vm_mut(vm_id)?.attachments, &new);
    Ok(ok("disk_attachment", &new))
}

fn detach(engine: &mut Engine, vm_id: &str, id: &str, keep_disk: bool) -> Result {
    const WHAT: &str = "detach Virtual Disk";
    let vm = engine.vm(vm_id)?;
    let attachment = by_id(&vm.attachments, id)
        .map_err(|_| Fault::invalid(format!("The specified disk is not attached to the VM {}.", vm.name())))?;
    if !keep_disk {
        return disks::delete(engine, id);
    }
    vm.must_be(&["down", "up"], WHAT)?;
    engine.disk(id)?.unlocked(WHAT)?;
    if attachment["interface"] == "ide" {
        check(engine, vm, attachment, attachment["active"].is_true(), WHAT)?;
    }
    engine.vm_mut(vm_id)?.attachments.retain(|attachment| attachment.id() != id);
    Ok(complete())
}
