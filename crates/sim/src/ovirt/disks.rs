//! Disks, and the locks that storage work holds on them.

use serde_json::{Value, json};

use super::engine::{Engine, chosen_id, new_id, reference, resolve, timestamp};
use super::reply::{Fault, Result, complete, created, ok, require};
use super::request::Request;
use super::search;
use super::vm::Vm;
use super::xml::Doc;

pub struct Disk {
    pub doc: Value,
    /// A job holds the disk, which may read `ok` all the same.
    pub held: bool,
    /// Of the bytes uploaded to it.
    pub sha256: Option<String>,
}

impl Disk {
    pub fn new(id: &str, fields: &Value) -> Self {
        let mut doc = json!({
            "alias": "", "description": "", "sparse": true, "shareable": false, "wipe_after_delete": false,
            "content_type": "data", "backup": "none", "storage_type": "image", "actual_size": 0, "total_size": 0,
        });
        doc.merge(fields);
        doc.merge(&json!({"id": id, "image_id": new_id(), "status": "ok", "initial_size": null}));
        rename(&mut doc, fields);
        Self { doc, held: false, sha256: None }
    }

    /// `what` is like `attach Virtual Disk`.
    pub fn unlocked(&self, what: &str) -> Result<&Self> {
        if self.doc["status"] == "locked" {
            Err(Fault::conflict(format!("Cannot {what}: Disk is locked. Please try again later.")))
        } else if self.held {
            Err(in_progress(what))
        } else {
            Ok(self)
        }
    }

    pub fn dump(&self) -> Value {
        let mut dump = self.doc.clone();
        dump["sha256"] = self.sha256.clone().into();
        dump
    }
}

fn in_progress(what: &str) -> Fault {
    Fault::conflict(format!("Cannot {what}. Related operation is currently in progress. Please try again later."))
}

/// `alias` and `name` are one value, and `alias` wins.
fn rename(doc: &mut Value, body: &Value) {
    let alias = body.get("alias").or(body.get("name")).unwrap_or(&doc["alias"]).clone();
    doc.merge(&json!({"alias": alias, "name": alias}));
}

pub fn all_unlocked(engine: &Engine, vm: &Vm, what: &str) -> Result<()> {
    let mut disks = vm.attachments.iter().filter_map(|attachment| engine.disks.get(attachment.id()));
    let locked: Vec<_> =
        disks.clone().filter(|it| it.doc["status"] == "locked").map(|it| it.doc["alias"].text()).collect();
    if !locked.is_empty() {
        let aliases = locked.join(", ");
        return Err(Fault::conflict(format!(
            "Cannot {what}: The following disks are locked: {aliases}. Please try again in a few minutes."
        )));
    }
    if disks.any(|disk| disk.held) { Err(in_progress(what)) } else { Ok(()) }
}

pub fn route(engine: &mut Engine, request: &Request, method: &str, path: &[&str]) -> Result {
    match (method, path) {
        ("GET", []) => Ok(search::list(engine, request, "disks", engine.disks.values().map(|disk| disk.doc.clone()))),
        ("POST", []) => {
            let id = create(engine, &request.body("disk")?)?;
            Ok(created("disk", engine.disk(&id)?.doc.clone(), true))
        }
        ("GET", [id]) => {
            let mut disk = engine.disk(id)?.doc.clone();
            let users: Vec<_> = engine.users_of(id).map(|(vm, _)| reference(vm.doc.id())).collect();
            if request.mode("all_content") && !users.is_empty() {
                disk["vms"] = users.into();
            }
            Ok(ok("disk", &disk))
        }
        ("PUT", [id]) => {
            update(engine, id, &request.update("disk", id)?)?;
            Ok(ok("disk", &engine.disk(id)?.doc))
        }
        ("DELETE", [id]) => delete(engine, id),
        _ => Err(Fault::not_found()),
    }
}

pub fn create(engine: &mut Engine, body: &Value) -> Result<String> {
    require(body, "Disk", &["provisioned_size", "format", "storage_domains"])?;
    let id = chosen_id(body)?;
    if engine.disks.contains_key(&id) {
        return Err(Fault::conflict("Cannot add Virtual Disk. A disk with the given Id already exists."));
    }
    let domain = resolve(&engine.site.storage_domains, &body["storage_domains"][0])?;
    let mut disk = Disk::new(&id, body);
    disk.doc["storage_domains"] = json!([{"id": domain.id()}]);
    let (format, sparse, backup) = (disk.doc["format"].text(), disk.doc["sparse"].is_true(), disk.doc["backup"].text());
    let incompatible = match format {
        "raw" => backup == "incremental" || (sparse && domain["storage"]["type"] == "iscsi"),
        _ => !sparse && backup != "incremental",
    };
    if incompatible {
        let (format, allocation) = (format.to_uppercase(), if sparse { "Sparse" } else { "Preallocated" });
        return Err(Fault::conflict(format!(
            "Cannot add Virtual Disk. Disk configuration ({format} {allocation} backup-{backup}) is incompatible with \
             the storage domain type."
        )));
    }
    if body["provisioned_size"].number() > domain["available"].number() {
        let name = domain["name"].text();
        return Err(Fault::conflict(format!("Cannot add Virtual Disk. Low disk space on Storage Domain {name}.")));
    }
    engine.disks.insert(id.clone(), disk);
    work_on(engine, &id, "Adding Disk", json!({}));
    Ok(id)
}

/// Starts a copy with these changes, and returns its ID.
pub fn copy(engine: &mut Engine, source: &str, changes: &Value) -> String {
    let (id, mut fields) = (new_id(), engine.disks.get(source).map_or(json!({}), |disk| disk.doc.clone()));
    fields.merge(changes);
    engine.disks.insert(id.clone(), Disk::new(&id, &fields));
    work_on(engine, &id, "Copying Disk", json!({}));
    id
}

pub fn update(engine: &mut Engine, id: &str, body: &Value) -> Result<()> {
    const WHAT: &str = "edit Virtual Disk";
    let disk = engine.disk(id)?.unlocked(WHAT)?;
    let size = disk.doc["provisioned_size"].number();
    let wanted = body["provisioned_size"].as_i64().unwrap_or(size);
    if wanted < size {
        return Err(Fault::invalid(format!("Cannot {WHAT}. New disk size must be larger than the current disk size.")));
    }
    for (vm, attachment) in engine.users_of(id) {
        vm.must_be(&["up", "down"], WHAT)?;
        if wanted > size && attachment["read_only"].is_true() {
            return Err(Fault::conflict(format!("Cannot {WHAT}. The disk is attached as read-only.")));
        }
    }
    let mut changes = body.only(&["description", "shareable", "wipe_after_delete", "backup", "provisioned_size"]);
    changes["alias"] = disk.doc["alias"].clone();
    rename(&mut changes, body);
    work_on(engine, id, "Updating Disk", changes);
    Ok(())
}

pub fn delete(engine: &mut Engine, id: &str) -> Result {
    engine.disk(id)?.unlocked("remove Virtual Disk")?;
    if engine.users_of(id).any(|(vm, attachment)| !vm.is_down() && attachment["active"].is_true()) {
        return Err(Fault::conflict("Cannot remove Virtual Disk. At least one of the VMs is not down."));
    }
    destroy(engine, id);
    Ok(complete())
}

pub fn lock(engine: &mut Engine, id: &str) {
    if let Some(disk) = engine.disks.get_mut(id) {
        (disk.doc["status"], disk.held) = ("locked".into(), true);
    }
}

/// Detaches a disk from every VM, and locks it until it is gone.
pub fn destroy(engine: &mut Engine, id: &str) {
    for vm in engine.vms.values_mut() {
        vm.attachments.retain(|attachment| attachment.id() != id);
    }
    lock(engine, id);
    let id = id.to_owned();
    engine.after(engine.settings().storage_time, move |engine| drop(engine.disks.remove(&id)));
}

/// Runs a job that locks the disk. The disk reads `ok`, with `changes`, before the job lets go of it.
pub fn work_on(engine: &mut Engine, id: &str, description: &str, changes: Value) {
    lock(engine, id);
    let (settings, job, index) = (engine.settings(), new_id(), engine.jobs.len());
    engine.jobs.push(json!({"id": job, "description": description, "status": "started", "start_time": timestamp()}));
    engine.job_labels.insert(job, engine.correlation_id.clone());
    let id = id.to_owned();
    engine.after(settings.storage_time, move |engine| {
        if let Some(disk) = engine.disks.get_mut(&id) {
            disk.doc.merge(&changes);
            disk.doc["status"] = "ok".into();
        }
        engine.after(settings.job_time, move |engine| {
            engine.jobs[index]["status"] = "finished".into();
            if let Some(disk) = engine.disks.get_mut(&id) {
                disk.held = false;
            }
        });
    });
}
