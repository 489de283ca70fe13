//! Resizing a server, and the log of actions, which alone tells that a resize has failed.

use serde_json::{Value, json};

use super::create::{as_bad_request, check_image};
use super::schema::Rule::{self, Object, Required};
use super::schema::{TEXT, integer};
use super::server::{Server, State};
use super::wsgi::zoneless_now;
use super::{Call, flavors};
use crate::openstack::{Caller, Cloud, Error, Fields, Reply, Result, neutron, new_id};

const RESIZE: Rule = Object(&[("flavorRef", Required(&TEXT))]);
/// No host takes a resize to a flavor with more memory.
const HOST_MIB: i64 = 800_000;

/// What a server goes back to if its resize is reverted.
pub struct Migration {
    flavor: Value,
    host: Option<&'static str>,
    state: State,
    confirming: bool,
}

impl Server {
    pub(super) fn log(&mut self, caller: &Caller, action: &str) {
        self.actions.push(json!({
            "action": action, "instance_uuid": self.id, "request_id": format!("req-{}", new_id()), "message": null,
            "user_id": caller.user_id, "project_id": caller.project_id, "start_time": zoneless_now(), "events": [],
        }));
    }

    fn log_failure(&mut self, events: &[&str]) {
        let events: Value = events.iter().map(|event| json!({"event": event, "result": "Error"})).collect();
        if let Some(action) = self.actions.last_mut() {
            action.merge(&json!({"message": "Error", "events": events}));
        }
    }
}

/// `os-instance-actions`.
pub(super) fn show_log(cloud: &Cloud, id: &str, path: &[&str]) -> Result {
    let mut actions = cloud.nova.servers.get(id)?.actions.iter().rev().cloned();
    match path {
        [] => {
            let brief = |mut action: Value| {
                action.as_object_mut().map(|fields| fields.remove("events"));
                action
            };
            Ok(Reply::ok(json!({"instanceActions": actions.map(brief).collect::<Value>()})))
        }
        [request] => {
            let action = actions.find(|action| action["request_id"] == *request);
            let action = action.ok_or_else(|| Error::not_found(format!("Action {request} not found")))?;
            Ok(Reply::ok(json!({"instanceAction": action})))
        }
        _ => Err(Error::no_route()),
    }
}

/// Schedules the end of a task. Deletion cancels it.
fn later(cloud: &mut Cloud, id: &str, work: impl FnOnce(&mut Cloud, &str) -> Result<()> + Send + 'static) {
    let id = id.to_owned();
    cloud.after(cloud.settings().transition_time, move |cloud| {
        if cloud.nova.servers.get(&id).is_ok_and(|server| !server.is_deleting()) {
            work(cloud, &id).ok();
        }
    });
}

pub(super) fn begin(cloud: &mut Cloud, call: Call, id: &str) -> Result {
    let (caller, body) = (&call.request.caller, call.body("resize", &RESIZE)?);
    let server = cloud.nova.servers.get(id)?;
    server.require_built("resize")?;
    let flavor = flavors::find(cloud, caller, body.text("flavorRef")).map_err(as_bad_request)?.clone();
    if flavor["id"] == server.flavor["id"] {
        return Err(Error::bad_request("When resizing, instances must change flavor!"));
    }
    let root = server.mappings.iter().find(|mapping| mapping.is_root);
    if flavor["disk"] == 0 && server.flavor["disk"] != 0 && !root.is_some_and(|root| root.to_volume) {
        return Err(Error::bad_request(
            "Server disk was unable to be resized because: Resize to zero disk flavor is not allowed.",
        ));
    }
    check_image(cloud, call, &server.asked, &flavor, root)?;
    let server = cloud.nova.servers.edit(id)?;
    server.task = Some("resize_prep");
    server.log(caller, "resize");
    later(cloud, id, |cloud, id| migrate(cloud, id, flavor));
    Ok(Reply::empty(202))
}

fn migrate(cloud: &mut Cloud, id: &str, flavor: Value) -> Result<()> {
    let server = cloud.nova.servers.get(id)?;
    let hosts = cloud.nova.select_hosts(server.group.as_deref(), &Value::Null);
    let host = hosts.into_iter().find(|host| Some(*host) != server.host && integer(&flavor["ram"]) <= Some(HOST_MIB));
    let server = cloud.nova.servers.edit(id)?;
    server.task = None;
    if host.is_none() {
        server.log_failure(&["cold_migrate", "conductor_migrate_server"]);
        return Ok(());
    }
    let flavor = std::mem::replace(&mut server.flavor, flavor);
    server.migration = Some(Migration { flavor, host: server.host, state: server.state, confirming: false });
    server.state = State::Resized;
    move_to(cloud, id, host)
}

fn move_to(cloud: &mut Cloud, id: &str, host: Option<&'static str>) -> Result<()> {
    cloud.nova.servers.place(id, host);
    for port in cloud.neutron.ports_of(id).into_iter().cloned().collect::<Vec<_>>() {
        neutron::bind_port(cloud, port.text("id"), id, host.unwrap_or_default(), port.text("dns_name"))?;
    }
    Ok(())
}

/// `confirmResize` and `revertResize`. A server shows nothing of a confirmation until it is over.
pub(super) fn end(cloud: &mut Cloud, call: Call, id: &str, action: &str) -> Result {
    let (server, confirming) = (cloud.nova.servers.edit(id)?, action == "confirmResize");
    server.require(action, &[State::Resized])?;
    let migration = server.migration.as_mut().filter(|migration| !migration.confirming);
    migration.ok_or_else(|| Error::bad_request("Instance has not been resized."))?.confirming = confirming;
    server.task = (!confirming).then_some("resize_reverting");
    server.log(&call.request.caller, action);
    later(cloud, id, |cloud, id| {
        let server = cloud.nova.servers.edit(id)?;
        let Some(before) = server.migration.take() else { return Ok(()) };
        (server.state, server.task) = (before.state, None);
        if before.confirming {
            return Ok(());
        }
        server.flavor = before.flavor;
        move_to(cloud, id, before.host)
    });
    Ok(Reply::empty(if confirming { 204 } else { 202 }))
}
