//! Tags, and their assignment to VMs. These lists ignore `search`.

use serde_json::{Value, json};

use super::engine::{Engine, by_id, new_id, reference, resolve, store};
use super::reply::{Fault, Result, complete, created, ok, require};
use super::request::Request;
use super::seed::NIL;
use super::xml::Doc;

pub fn route(engine: &mut Engine, request: &Request, method: &str, path: &[&str]) -> Result {
    match (method, path) {
        ("GET", []) => Ok(ok("tags", &engine.tags.clone().into())),
        ("GET", [id]) => Ok(ok("tag", by_id(&engine.tags, id)?)),
        ("POST", []) => {
            let body = request.body("tag")?;
            require(&body, "Tag", &["name"])?;
            let tag = configure(engine, json!({"id": new_id(), "description": "", "parent": {"id": NIL}}), &body)?;
            engine.tags.push(tag.clone());
            Ok(created("tag", tag, false))
        }
        ("PUT", [id]) => {
            let tag = configure(engine, by_id(&engine.tags, id)?.clone(), &request.update("tag", id)?)?;
            store(&mut engine.tags, &tag);
            Ok(ok("tag", &tag))
        }
        ("DELETE", [id]) => {
            by_id(&engine.tags, id)?;
            remove(engine, id);
            Ok(complete())
        }
        _ => Err(Fault::not_found()),
    }
}

fn configure(engine: &Engine, mut tag: Value, body: &Value) -> Result<Value> {
    tag.merge(&body.only(&["name", "description"]));
    if let Some(parent) = body.get("parent") {
        tag["parent"] = reference(resolve(&engine.tags, parent)?.id());
    }
    if tag["name"].text().chars().count() > 50 {
        return Err(Fault::invalid("Cannot add Tag. The given name is too long."));
    }
    if engine.tags.iter().any(|other| other["name"] == tag["name"] && other.id() != tag.id()) {
        return Err(Fault::conflict("The specified Tag name already exists."));
    }
    Ok(tag)
}

/// Takes the tag's children with it.
fn remove(engine: &mut Engine, id: &str) {
    engine.tags.retain(|tag| tag.id() != id);
    for vm in engine.vms.values_mut() {
        vm.tags.retain(|tag| tag != id);
    }
    while let Some(child) = engine.tags.iter().find(|tag| tag["parent"].id() == id).cloned() {
        remove(engine, child.id());
    }
}

pub fn of_vm(engine: &mut Engine, request: &Request, vm: &str, method: &str, path: &[&str]) -> Result {
    let ids = &engine.vm(vm)?.tags;
    let assigned: Vec<_> = engine.tags.iter().filter(|tag| ids.iter().any(|id| id == tag.id())).cloned().collect();
    match (method, path) {
        ("GET", []) => Ok(ok("tags", &assigned.into())),
        ("GET", [id]) => Ok(ok("tag", by_id(&assigned, id)?)),
        ("POST", []) => {
            let tag = resolve(&engine.tags, &request.body("tag")?)?.clone();
            if !assigned.contains(&tag) {
                engine.vm_mut(vm)?.tags.push(tag.id().into());
            }
            Ok(created("tag", tag, false))
        }
        ("DELETE", [id]) => {
            by_id(&assigned, id)?;
            engine.vm_mut(vm)?.tags.retain(|tag| tag != id);
            Ok(complete())
        }
        _ => Err(Fault::not_found()),
    }
}
