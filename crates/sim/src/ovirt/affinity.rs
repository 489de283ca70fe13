//! A cluster's affinity groups, and their members. These lists ignore `search`.

use serde_json::{Value, json};

use super::engine::{Engine, by_id, new_id, reference, resolve, store};
use super::reply::{Fault, Result, complete, created, ok, require};
use super::request::Request;
use super::xml::Doc;

const ROOT: &str = "affinity_group";

pub fn route(engine: &mut Engine, request: &Request, cluster: &str, method: &str, path: &[&str]) -> Result {
    let groups: Vec<_> = engine.affinity_groups.iter().filter(|it| it["cluster"].id() == cluster).cloned().collect();
    match (method, path) {
        ("GET", []) => Ok(ok("affinity_groups", &groups.into())),
        ("GET", [id]) => Ok(ok(ROOT, by_id(&groups, id)?)),
        ("POST", []) => {
            let body = request.body(ROOT)?;
            require(&body, "AffinityGroup", &["name"])?;
            let off = json!({"enabled": false, "enforcing": false, "positive": false});
            let defaults = json!({
                "id": new_id(), "cluster": {"id": cluster}, "priority": 1.0, "broken": false, "vms_rule": off,
                "hosts_rule": off, "vms": [], "hosts": [],
            });
            let group = configure(engine, &groups, defaults, &body, "add")?;
            engine.affinity_groups.push(group.clone());
            Ok(created(ROOT, group, false))
        }
        ("PUT", [id]) => {
            let group = configure(engine, &groups, by_id(&groups, id)?.clone(), &request.update(ROOT, id)?, "edit")?;
            store(&mut engine.affinity_groups, &group);
            Ok(ok(ROOT, &group))
        }
        ("DELETE", [id]) => {
            by_id(&groups, id)?;
            engine.affinity_groups.retain(|group| group.id() != *id);
            Ok(complete())
        }
        (_, [id, "vms", below @ ..]) => members(engine, request, by_id(&groups, id)?.clone(), method, below),
        _ => Err(Fault::not_found()),
    }
}

fn configure(engine: &Engine, siblings: &[Value], mut group: Value, body: &Value, verb: &str) -> Result<Value> {
    group.merge(&body.only(&["name", "description", "priority"]));
    if siblings.iter().any(|other| other["name"] == group["name"] && other.id() != group.id()) {
        return Err(Fault::invalid(format!("Cannot {verb} Affinity Group. Affinity Group name already exists.")));
    }
    // The top-level `positive` and `enforcing` are the old form of the rule for VMs.
    set_rule(&mut group["vms_rule"], body.get("vms_rule").unwrap_or(body));
    set_rule(&mut group["hosts_rule"], &body["hosts_rule"]);
    if let Some(vms) = body["vms"].as_array() {
        group["vms"] = vms.iter().map(|vm| member(engine, &group, vm.id())).collect::<Result<_>>()?;
    }
    if let Some(hosts) = body["hosts"].as_array() {
        let hosts = hosts.iter().map(|host| Ok(reference(resolve(&engine.site.hosts, host)?.id())));
        group["hosts"] = hosts.collect::<Result<_>>()?;
    }
    Ok(group)
}

/// `enabled` alone turns nothing on, and a rule that is off forgets `positive`.
fn set_rule(rule: &mut Value, sent: &Value) {
    rule.merge(&sent.only(&["enforcing"]));
    if sent["enabled"] == false {
        rule.merge(&json!({"enabled": false, "positive": false}));
    } else if let Some(positive) = sent.get("positive") {
        rule.merge(&json!({"enabled": true, "positive": positive}));
    }
}

fn no_such_vm() -> Fault {
    Fault::invalid("Cannot edit Affinity Group. Provided VM is invalid (does not exist).")
}

fn member(engine: &Engine, group: &Value, id: &str) -> Result<Value> {
    if engine.vm(id).map_err(|_| no_such_vm())?.doc["cluster"] != group["cluster"] {
        return Err(Fault::invalid("Cannot edit Affinity Group. Provided VM is not in the Affinity Group's cluster."));
    }
    Ok(reference(id))
}

fn members(engine: &mut Engine, request: &Request, mut group: Value, method: &str, path: &[&str]) -> Result {
    let mut members = group["vms"].items().to_vec();
    let reply = match (method, path) {
        ("GET", []) => {
            ok("vms", &members.iter().filter_map(|it| Some(engine.vms.get(it.id())?.view(request))).collect())
        }
        ("POST", []) => {
            let new = member(engine, &group, request.body("vm")?.id())?;
            if members.contains(&new) {
                return Err(Fault::invalid("Cannot edit Affinity Group. Duplicate VM."));
            }
            members.push(new.clone());
            ok("vm", &new)
        }
        ("DELETE", [id]) => {
            by_id(&members, id).map_err(|_| no_such_vm())?;
            members.retain(|member| member.id() != *id);
            complete()
        }
        _ => return Err(Fault::not_found()),
    };
    group["vms"] = members.into();
    store(&mut engine.affinity_groups, &group);
    Ok(reply)
}
