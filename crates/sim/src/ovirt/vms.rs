//! Creating, updating and deleting VMs.

use axum::response::Response;
use serde_json::{Value, json};

use super::engine::{Engine, MIB, chosen_id, new_id, reference, resolve, timestamp};
use super::reply::{Fault, Result, complete, created, ok, require};
use super::request::Request;
use super::seed::NIL;
use super::templates::{self, INHERITED};
use super::vm::Vm;
use super::xml::Doc;
use super::{disks, nics, search};

const SYSTEMS: [&str; 8] =
    ["other", "other_linux", "rhel_8x64", "rhel_9x64", "debian_7", "ubuntu_14_04", "windows_2019x64", "windows_2022"];
/// What changes at once on a running VM.
const LIVE: [&str; 7] =
    ["name", "description", "comment", "placement_policy", "initialization", "delete_protected", "high_availability"];
const MEMORY_BLOCK: i64 = 128 * MIB;

pub fn list(engine: &Engine, request: &Request) -> Response {
    search::list(engine, request, "vms", engine.vms.values().map(|vm| vm.view(request)))
}

pub fn create(engine: &mut Engine, request: &Request) -> Result {
    let mut body = request.body("vm")?;
    require(&body, "Vm", &["name", "cluster.id|name", "template.id|name"])?;
    let id = chosen_id(&body)?;
    if engine.vms.contains_key(&id) {
        return Err(Fault::invalid("Cannot add VM. VM with the given Id already exists in the system."));
    }
    let template = templates::usable(engine, &body["template"])?.clone();
    let overrides = disk_overrides(engine, &template.attachments, &body.take_child("disk_attachments"))?;
    let source = template.doc.id();
    let mut doc = template.doc.only(&INHERITED);
    doc.merge(&json!({
        "id": id, "description": "", "comment": "", "creation_time": timestamp(),
        "placement_policy": {"affinity": "migratable"},
        "template": {"id": if request.flag("clone") { NIL } else { source }}, "original_template": {"id": source},
    }));
    if let Some(memory) = body["memory"].as_i64() {
        doc["memory_policy"].merge(&json!({"guaranteed": memory, "max": memory.saturating_mul(4)}));
    }
    let doc = configure(engine, request, doc, body, "add")?;

    let mut vm = Vm { doc, status: "down", ..Vm::default() };
    for (attachment, changes) in template.attachments.iter().zip(overrides) {
        let disk = disks::copy(engine, attachment.id(), &changes);
        let mut attachment = attachment.clone();
        attachment.merge(&json!({"id": disk, "disk": {"id": disk}, "vm": {"id": id}, "template": null}));
        vm.attachments.push(attachment);
    }
    for mut nic in template.nics {
        let mac = nics::next_mac(engine);
        nic.merge(&json!({"id": new_id(), "mac": {"address": mac}, "vm": {"id": id}, "template": null}));
        vm.nics.push(nic);
    }
    let pending = !vm.attachments.is_empty();
    engine.vms.insert(id.clone(), vm);
    if pending {
        lock_images(engine, &id);
    }
    Ok(created("vm", engine.vm(&id)?.view(request), pending))
}

/// Keeps a stopped VM `image_locked` while its disks are copied.
pub fn lock_images(engine: &mut Engine, id: &str) {
    let id = id.to_owned();
    let set = move |engine: &mut Engine, status| {
        if let Some(vm) = engine.vms.get_mut(&id) {
            vm.status = status;
        }
    };
    set(engine, "image_locked");
    engine.after(engine.settings().storage_time, move |engine| set(engine, "down"));
}

/// What the request changes in each of the template's disks.
fn disk_overrides(engine: &Engine, inherited: &[Value], sent: &Value) -> Result<Vec<Value>> {
    let mut overrides = vec![json!({}); inherited.len()];
    for disk in sent.items().iter().map(|attachment| &attachment["disk"]) {
        let index = inherited.iter().position(|it| it.id() == disk.id()).ok_or_else(|| Fault::no_entity(disk.id()))?;
        overrides[index] = disk.only(&["format", "sparse"]);
        if let Some(domain) = disk["storage_domains"].get(0) {
            overrides[index]["storage_domains"] = json!([{"id": resolve(&engine.site.storage_domains, domain)?.id()}]);
        }
    }
    Ok(overrides)
}

/// A configuration with a request's body applied, as the engine would store it.
fn configure(engine: &Engine, request: &Request, mut doc: Value, mut body: Value, verb: &str) -> Result<Value> {
    for fixed in ["id", "template", "disk_attachments"] {
        body.take_child(fixed);
    }
    if let Some(cluster) = body.get_mut("cluster") {
        *cluster = reference(resolve(&engine.site.clusters, cluster)?.id());
    }
    let mut placement = body.take_child("placement_policy");
    if placement.is_object() && !request.mode("filter") {
        let hosts =
            placement["hosts"].items().iter().map(|host| Ok(reference(resolve(&engine.site.hosts, host)?.id())));
        let hosts = hosts.collect::<Result<Vec<_>>>()?;
        placement["hosts"] = if hosts.is_empty() { Value::Null } else { hosts.into() };
        doc["placement_policy"].merge(&placement);
    }
    if body["initialization"] == json!({}) {
        body["initialization"] = Value::Null;
    }
    doc.merge(&body);

    for size in ["/memory", "/memory_policy/guaranteed", "/memory_policy/max"] {
        if let Some(bytes) = doc.pointer_mut(size) {
            *bytes = (bytes.number() / MIB * MIB).into();
        }
    }
    if doc["cpu"]["mode"] != "host_passthrough" {
        doc["cpu"].take_child("mode");
    }
    if !SYSTEMS.contains(&doc["os"]["type"].text()) {
        doc["os"]["type"] = "other".into();
    }
    check(engine, &doc, verb)?;
    Ok(doc)
}

fn check(engine: &Engine, doc: &Value, verb: &str) -> Result<()> {
    let name = doc["name"].text();
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c)) {
        return Err(Fault::invalid(format!(
            "Can not {verb} VM. The given name contains special characters. Only lower-case and upper-case letters, \
             numbers, '_', '-', '.' are allowed."
        )));
    }
    if name.chars().count() > if doc["os"]["type"].text().starts_with("windows") { 15 } else { 64 } {
        return Err(Fault::invalid(format!("Cannot {verb} VM. The given name is too long.")));
    }
    let (memory, policy) = (doc["memory"].number(), &doc["memory_policy"]);
    if policy["guaranteed"].number() > memory {
        return Err(Fault::invalid(format!("Cannot {verb} VM. Physical Memory Guaranteed cannot exceed Memory Size.")));
    }
    if memory > policy["max"].number() {
        let (memory, max) = (memory / MIB, policy["max"].number() / MIB);
        return Err(Fault::conflict(format!(
            "Cannot {verb} VM. Memory size ({memory}MB) cannot exceed maximum memory size ({max}MB)."
        )));
    }
    if engine.vms.values().any(|other| other.name() == name && other.doc.id() != doc.id()) {
        return Err(Fault::name_in_use(verb, "VM"));
    }
    Ok(())
}

pub fn update(engine: &mut Engine, request: &Request, id: &str) -> Result {
    let (body, vm) = (request.update("vm", id)?, engine.vm(id)?);
    match vm.status {
        "image_locked" => return Err(vm.wrong_status("edit VM")),
        "saving_state" | "suspended" | "restoring_state" => {
            return Err(Fault::conflict("Cannot update a VM in this status. Try stopping the VM first."));
        }
        _ => {}
    }
    // Without `next_run` the update starts from the running values, and so drops earlier pending changes.
    let base = vm.next_run.as_ref().filter(|_| request.flag("next_run")).unwrap_or(&vm.doc);
    let wanted = configure(engine, request, base.clone(), body, "edit")?;
    let vm = engine.vm_mut(id)?;
    if vm.is_down() {
        vm.doc = wanted;
    } else {
        for key in LIVE {
            if let Some(value) = wanted.get(key) {
                vm.doc[key] = value.clone();
            }
        }
        if vm.status == "up" && !request.flag("next_run") {
            hot_plug(&mut vm.doc, &wanted);
        }
        vm.next_run = (wanted != vm.doc).then_some(wanted);
    }
    Ok(ok("vm", &vm.view(request)))
}

fn hot_plug(running: &mut Value, wanted: &Value) {
    let socket = |doc: &Value| doc["cpu"]["topology"].only(&["cores", "threads"]);
    if socket(running) == socket(wanted) {
        running["cpu"]["topology"] = wanted["cpu"]["topology"].clone();
    }
    let memory = wanted["memory"].number();
    let growth = memory - running["memory"].number();
    if growth >= 0 && growth % MEMORY_BLOCK == 0 && memory <= running["memory_policy"]["max"].number() {
        running.merge(&json!({"memory": memory, "memory_policy": wanted["memory_policy"].only(&["guaranteed"])}));
    }
}

pub fn delete(engine: &mut Engine, request: &Request, id: &str) -> Result {
    let (vm, detach_only) = (engine.vm(id)?, request.flag("detach_only"));
    if vm.doc["delete_protected"].is_true() {
        return Err(Fault::conflict(
            "Cannot remove VM. Delete protection is enabled. In order to delete, disable Delete protection first.",
        ));
    }
    if !["down", "image_locked"].contains(&vm.status) {
        return Err(Fault::conflict("Cannot remove VM. VM is running."));
    }
    if !request.flag("force") {
        vm.must_be(&["down"], "remove VM")?;
        disks::all_unlocked(engine, vm, "remove VM")?;
    }
    if detach_only && vm.doc["template"].id() != NIL {
        return Err(Fault::conflict("Cannot remove VM with detaching disks, VM is based from template."));
    }
    let attachments = vm.attachments.clone();
    engine.vms.remove(id);
    for group in &mut engine.affinity_groups {
        group["vms"] = group["vms"].items().iter().filter(|member| member.id() != id).cloned().collect();
    }
    for attachment in attachments {
        if !detach_only && !engine.disk(attachment.id())?.doc["shareable"].is_true() {
            disks::destroy(engine, attachment.id());
        }
    }
    Ok(complete())
}
