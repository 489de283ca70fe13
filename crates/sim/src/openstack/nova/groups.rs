//! Server groups.

use serde_json::{Value, json};

use super::Call;
use super::schema::Rule::{self, Integer, List, Name, Object, OneOf, Required};
use super::schema::{integer, strings};
use crate::openstack::{Caller, Cloud, Error, Fields, Reply, Result, new_id};

const POLICY: Rule = OneOf(&["anti-affinity", "affinity", "soft-anti-affinity", "soft-affinity"]);
const GROUP: Rule = Object(&[
    ("name", Required(&Name)),
    ("policy", Required(&POLICY)),
    ("rules", Object(&[("max_server_per_host", Integer(1))])),
]);
const GROUP_BEFORE_2_64: Rule = Object(&[("name", Required(&Name)), ("policies", Required(&List(&POLICY, 1)))]);

/// This list has no `next` link, so only Nova's own limit can cut it short.
const LONGEST_LIST: usize = 1000;

pub struct Group {
    id: String,
    name: String,
    project_id: String,
    user_id: String,
    pub policy: String,
    pub max_per_host: Option<usize>,
    pub members: Vec<String>,
}

impl Group {
    pub(super) fn view(&self, call: Call) -> Value {
        let mut view = json!({
            "id": self.id, "name": self.name, "members": self.members,
            "project_id": self.project_id, "user_id": self.user_id,
        });
        let rules = self.max_per_host.map_or_else(|| json!({}), |most| json!({"max_server_per_host": most}));
        view.merge(&if call.version < 64 {
            json!({"policies": [self.policy], "metadata": {}})
        } else {
            json!({"policy": self.policy, "rules": rules})
        });
        call.trim(view, &[(13, "project_id"), (13, "user_id")])
    }
}

pub(super) fn route(cloud: &mut Cloud, call: Call, path: &[&str]) -> Result {
    let caller = &call.request.caller;
    match (call.request.method.as_str(), path) {
        ("GET", []) => Ok(list(cloud, call)),
        ("POST", []) => create(cloud, call),
        ("GET", [id]) => Ok(Reply::ok(json!({"server_group": find(cloud, caller, id)?.view(call)}))),
        ("DELETE", [id]) => {
            find(cloud, caller, id)?;
            call.require_role("member", "os-server-groups:delete")?;
            cloud.nova.groups.remove(*id);
            Ok(Reply::empty(204))
        }
        _ => Err(Error::no_route()),
    }
}

pub fn find<'a>(cloud: &'a Cloud, caller: &Caller, id: &str) -> Result<&'a Group> {
    let visible = cloud.nova.groups.get(id).filter(|group| caller.owns(&group.project_id));
    visible.ok_or_else(|| Error::not_found(format!("Instance group {id} could not be found.")))
}

fn list(cloud: &Cloud, call: Call) -> Reply {
    let request = call.request;
    let number = |name| request.param(name).and_then(|text| text.parse::<usize>().ok()).filter(|number| *number > 0);
    let all = request.caller.is_admin() && request.param("all_projects").is_some();
    let visible = cloud.nova.groups.values().filter(|group| all || group.project_id == request.caller.project_id);
    let limit = number("limit").unwrap_or(LONGEST_LIST).min(LONGEST_LIST);
    let page: Value = visible.skip(number("offset").unwrap_or(0)).take(limit).map(|group| group.view(call)).collect();
    Reply::ok(json!({"server_groups": page}))
}

fn create(cloud: &mut Cloud, call: Call) -> Result {
    let (rule, policy) = if call.version < 64 { (&GROUP_BEFORE_2_64, "policies") } else { (&GROUP, "policy") };
    let body = call.body("server_group", rule)?;
    call.require_role("member", "os-server-groups:create")?;
    let group = Group {
        id: new_id(),
        name: body.text("name").into(),
        project_id: call.request.caller.project_id.clone(),
        user_id: call.request.caller.user_id.clone(),
        policy: strings(&body[policy]).pop().ok_or_else(|| Error::bad_request("A policy is required."))?,
        max_per_host: integer(&body["rules"]["max_server_per_host"]).and_then(|most| most.try_into().ok()),
        members: Vec::new(),
    };
    if group.max_per_host.is_some() && group.policy != "anti-affinity" {
        return Err(Error::bad_request("Only anti-affinity policy supports rules."));
    }
    let view = group.view(call);
    cloud.nova.groups.insert(group.id.clone(), group);
    Ok(Reply::ok(json!({"server_group": view})))
}
