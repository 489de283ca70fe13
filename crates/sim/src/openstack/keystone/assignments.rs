//! Who has which role, and where.

use serde_json::{Value, json};

use super::{Keystone, Kind, Record, SYSTEM, enforce};
use crate::openstack::{Cloud, Error, Reply, Request, Result};

/// Each end is an ID.
#[derive(PartialEq)]
pub struct Assignment {
    /// A user or a group.
    pub actor: String,
    /// A project, a domain, or [`SYSTEM`].
    pub target: String,
    pub role: String,
}

impl Assignment {
    /// What its actor and its target are.
    fn nouns(&self, keystone: &Keystone) -> (&'static str, &'static str) {
        let actor = if keystone.users.get(&self.actor).is_some() { "user" } else { "group" };
        (actor, if keystone.domains.get(&self.target).is_some() { "domain" } else { "project" })
    }

    fn path(&self, keystone: &Keystone) -> String {
        let (actor, target) = self.nouns(keystone);
        let scope = if self.target == SYSTEM { SYSTEM.into() } else { format!("{target}s/{}", self.target) };
        format!("{scope}/{actor}s/{}/roles/{}", self.actor, self.role)
    }

    fn entry(&self, keystone: &Keystone) -> Value {
        let (actor, target) = self.nouns(keystone);
        let scope =
            if self.target == SYSTEM { json!({"system": {"all": true}}) } else { json!({target: {"id": self.target}}) };
        json!({"role": {"id": self.role}, actor: {"id": self.actor}, "scope": scope})
    }

    /// For the dump, where its path stands in for an ID.
    pub fn summary(&self, keystone: &Keystone) -> Value {
        let mut summary = self.entry(keystone);
        summary["id"] = self.path(keystone).into();
        summary
    }
}

pub fn handle(
    keystone: &mut Keystone,
    request: &Request,
    scope: (Kind, &str),
    actor: (Record, &str),
    role_id: &str,
) -> Result {
    let action = match request.method.as_str() {
        "PUT" => "create_grant",
        "DELETE" => "revoke_grant",
        "GET" | "HEAD" => "check_grant",
        _ => return Err(Error::no_route()),
    };
    enforce(request.caller.is_admin(), action)?;
    let (role, target) = (Record::Role.get(keystone, role_id)?, scope.0.get(keystone, scope.1)?);
    actor.0.get(keystone, actor.1)?;
    let assignment = Assignment { actor: actor.1.into(), target: scope.1.into(), role: role_id.into() };
    let is_held = keystone.assignments.contains(&assignment);
    if request.method == "PUT" {
        if scope.0 == Kind::Project && role["domain_id"].is_string() && role["domain_id"] != target["domain_id"] {
            return Err(Error::forbidden(format!(
                "Project {} must be in the same domain as the role {role_id} being assigned.",
                scope.1
            )));
        }
        keystone.assignments.extend((!is_held).then_some(assignment));
    } else if !is_held {
        return Err(Error::not_found(format!(
            "Could not find role assignment with role: {role_id}, user or group: {}, project, domain, or system: {}.",
            actor.1, scope.1
        )));
    } else if request.method == "DELETE" {
        keystone.assignments.retain(|held| *held != assignment);
    }
    Ok(Reply::empty(204))
}

pub fn list(cloud: &Cloud, request: &Request) -> Result {
    enforce(request.caller.is_admin(), "list_role_assignments")?;
    let filters = ["role.id", "user.id", "group.id", "scope.project.id", "scope.domain.id"];
    let [_, user, group, project, domain] = filters.map(|filter| request.param(filter).is_some());
    if user && group {
        return Err(Error::bad_request("Specify a user or group, not both"));
    }
    if project && domain {
        return Err(Error::bad_request("Specify a domain or project, not both"));
    }
    let keystone = &cloud.keystone;
    let entries = keystone.assignments.iter().filter_map(|held| {
        let mut entry = held.entry(keystone);
        let passes = |filter: &&str| {
            request.param(filter).is_none_or(|id| *filter.split('.').fold(&entry, |value, key| &value[key]) == id)
        };
        filters.iter().all(passes).then_some(())?;
        entry["links"] = json!({"assignment": format!("{}/identity/v3/{}", cloud.url, held.path(keystone))});
        Some(entry)
    });
    let links = json!({"self": request.url, "next": null, "previous": null});
    Ok(Reply::ok(json!({"role_assignments": entries.collect::<Value>(), "links": links})))
}
