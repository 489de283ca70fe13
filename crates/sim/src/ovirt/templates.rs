//! Templates. The versions of one share its name.

use serde_json::{Value, json};

use super::engine::{Engine, new_id, resolve, timestamp};
use super::reply::{Fault, Result, complete, created, ok, require};
use super::request::Request;
use super::seed::NIL;
use super::vm::Vm;
use super::xml::Doc;
use super::{attachments, disks, search, vms};

/// What passes from a VM to its template, and from there to new VMs.
pub const INHERITED: [&str; 12] = [
    "type",
    "cpu",
    "memory",
    "memory_policy",
    "os",
    "bios",
    "high_availability",
    "stateless",
    "delete_protected",
    "time_zone",
    "console",
    "virtio_scsi",
];

#[derive(Clone)]
pub struct Template {
    pub doc: Value,
    pub attachments: Vec<Value>,
    pub nics: Vec<Value>,
}

fn docs(engine: &Engine) -> impl Iterator<Item = &Value> {
    engine.templates.values().map(|template| &template.doc)
}

fn base_of(doc: &Value) -> &str {
    doc["version"]["base_template"].id()
}

fn get<'a>(engine: &'a Engine, id: &str) -> Result<&'a Template> {
    engine.templates.get(id).ok_or_else(Fault::not_found)
}

fn unlocked(template: &Template) -> Result<&Template> {
    if template.doc["status"] == "locked" {
        return Err(Fault::conflict("Template's Image is locked (temporarily)."));
    }
    Ok(template)
}

/// The template that a new VM refers to.
pub fn usable<'a>(engine: &'a Engine, reference: &Value) -> Result<&'a Template> {
    unlocked(get(engine, resolve(docs(engine), reference)?.id())?)
}

pub fn route(engine: &mut Engine, request: &Request, method: &str, path: &[&str]) -> Result {
    match (method, path) {
        ("GET", []) => Ok(search::list(engine, request, "templates", docs(engine).cloned())),
        ("GET", [id]) => Ok(ok("template", &get(engine, id)?.doc)),
        ("GET", [id, "diskattachments"]) => attachments::list(engine, request, &get(engine, id)?.attachments),
        ("GET", [id, "nics"]) => Ok(ok("nics", &get(engine, id)?.nics.clone().into())),
        ("POST", []) => create(engine, &request.body("template")?),
        ("PUT", [id]) => {
            let mut template = unlocked(get(engine, id)?)?.clone();
            template.doc.merge(&request.update("template", id)?.only(&["name", "description", "comment"]));
            check_name(engine, &template.doc, "edit")?;
            let reply = ok("template", &template.doc);
            engine.templates.insert((*id).into(), template);
            Ok(reply)
        }
        ("DELETE", [id]) => delete(engine, id),
        _ => Err(Fault::not_found()),
    }
}

fn check_name(engine: &Engine, doc: &Value, verb: &str) -> Result<()> {
    if docs(engine).any(|other| other["name"] == doc["name"] && base_of(other) != base_of(doc)) {
        return Err(Fault::name_in_use(verb, "Template"));
    }
    Ok(())
}

fn create(engine: &mut Engine, body: &Value) -> Result {
    require(body, "Template", &["name", "vm.id|name"])?;
    let source = resolve(engine.vms.values().map(|vm| &vm.doc), &body["vm"])?.id().to_owned();
    let (vm, id) = (engine.vm(&source)?, new_id());
    if !vm.is_down() {
        return Err(Fault::conflict(
            "Cannot add Template. VM is locked or still running, try again once VM is in the Down state.",
        ));
    }
    disks::all_unlocked(engine, vm, "add Template")?;
    let pending = !vm.attachments.is_empty();
    let mut doc = vm.doc.only(&INHERITED);
    doc.merge(&json!({
        "id": id, "description": "", "comment": "", "cluster": vm.doc["cluster"], "creation_time": timestamp(),
        "status": if pending { "locked" } else { "ok" },
        "version": {"base_template": {"id": id}, "version_number": 1, "version_name": "base version"},
    }));
    doc.merge(&body.only(&["name", "description", "comment"]));
    if let Some(base) = body["version"].get("base_template") {
        let base = resolve(docs(engine), base)?;
        let versions = docs(engine).filter(|other| base_of(other) == base.id());
        let last = versions.map(|other| other["version"]["version_number"].number()).max().unwrap_or_default();
        doc.merge(&json!({"name": base["name"], "version": {
            "base_template": {"id": base.id()}, "version_number": last + 1,
            "version_name": body["version"]["version_name"],
        }}));
    }
    check_name(engine, &doc, "add")?;

    let mut template = Template { doc: doc.clone(), attachments: vm.attachments.clone(), nics: vm.nics.clone() };
    for attachment in &mut template.attachments {
        let disk = disks::copy(engine, attachment.id(), &json!({}));
        attachment.merge(&json!({"id": disk, "disk": {"id": disk}, "template": {"id": id}, "vm": null}));
    }
    for nic in &mut template.nics {
        nic.merge(&json!({"id": new_id(), "template": {"id": id}, "vm": null, "mac": null}));
    }
    engine.templates.insert(id.clone(), template);
    if pending {
        vms::lock_images(engine, &source);
        engine.after(engine.settings().storage_time, move |engine| {
            engine.templates.entry(id).and_modify(|template| template.doc["status"] = "ok".into());
        });
    }
    Ok(created("template", doc, pending))
}

fn delete(engine: &mut Engine, id: &str) -> Result {
    let attachments = unlocked(get(engine, id)?)?.attachments.clone();
    if id == NIL {
        return Err(Fault::conflict("Cannot remove Template. Removing Blank Template is not allowed."));
    }
    let users: Vec<_> = engine.vms.values().filter(|vm| vm.doc["template"].id() == id).map(Vm::name).collect();
    if !users.is_empty() {
        let users = users.join(", ");
        return Err(Fault::conflict(format!(
            "Cannot delete Template. Template is being used by the following VMs: {users}."
        )));
    }
    if docs(engine).any(|other| base_of(other) == id && other.id() != id) {
        return Err(Fault::conflict("Cannot remove Template. The Template has sub-versions."));
    }
    engine.templates.remove(id);
    for attachment in attachments {
        disks::destroy(engine, attachment.id());
    }
    Ok(complete())
}
