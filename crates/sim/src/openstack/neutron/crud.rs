//! Create, read, update, delete and tags, for every kind.

use serde_json::{Value, json};

use super::attribute::{ADMIN, POST, PUT, REQUIRED, Type, attribute};
use super::kind::{Change, Kind};
use super::{Neutron, disallowed, error, invalid, list, quota, security_group, security_rule};
use crate::openstack::{Caller, Cloud, Error, Fields, Reply, Request, Result};

const MOST_TAGS: usize = 50;

pub fn handle(cloud: &mut Cloud, request: &Request, kind: Kind, path: &[&str]) -> Result {
    let (caller, name) = (&request.caller, kind.name());
    match (request.method.as_str(), path) {
        ("GET", []) => {
            if kind == Kind::SecurityGroup && !caller.project_id.is_empty() {
                security_group::default_of(&mut cloud.neutron, &caller.project_id);
            }
            list::list(cloud, request, kind)
        }
        ("GET", [id]) => {
            let view = cloud.neutron.view(kind, caller, cloud.neutron.visible(kind, caller, id)?);
            Ok(Reply::ok(json!({name: list::select_fields(request, view)})))
        }
        ("POST", []) => {
            let body = request.json()?;
            let created = match body[kind.plural()].as_array() {
                Some(items) => json!({kind.plural(): create_all(cloud, caller, kind, items)?}),
                None => json!({name: create(cloud, caller, kind, &body[name])?}),
            };
            Ok(Reply::json(201, created))
        }
        ("PUT", [id]) if kind != Kind::SecurityRule => {
            let given = convert(caller, kind, PUT, &request.json()?[name])?;
            cloud.neutron.writable(request, kind, "update", id)?;
            enforce_attributes(caller, kind, "update", &given)?;
            update(cloud, caller, kind, id, &given)?;
            Ok(Reply::ok(json!({name: cloud.neutron.view(kind, caller, cloud.neutron.get(kind, id)?)})))
        }
        ("DELETE", [id]) => {
            let row = cloud.neutron.writable(request, kind, "delete", id)?;
            if kind == Kind::SecurityGroup && row["name"] == "default" && !caller.is_admin() {
                let message = "Insufficient rights for removing default security group.";
                return Err(error(409, "SecurityGroupCannotRemoveDefault", message));
            }
            cloud.neutron.delete(kind, id).map(|()| Reply::empty(204))
        }
        (_, [id, "tags", tag @ ..]) if kind.is_standard() => tags(&mut cloud.neutron, request, kind, id, tag),
        _ => Err(Error::no_route()),
    }
}

impl Neutron {
    /// A resource that the caller may change, at the revision that the request asks for.
    pub(super) fn writable(&self, request: &Request, kind: Kind, verb: &str, id: &str) -> Result<&Value> {
        let row = self.visible(kind, &request.caller, id)?;
        if !(request.caller.has_role("member") && request.caller.owns(row.text("project_id"))) {
            return Err(disallowed(format!("rule:{verb}_{}", kind.name())));
        }
        if let Some(wanted) = request.header("if-match").and_then(|header| header.strip_prefix("revision_number=")) {
            if !kind.is_standard() {
                return Err(Error::new(500, "Request Failed: internal server error while processing your request."));
            }
            let malformed =
                || Error::bad_request("Revision number etag must be in the format of revision_number=<int>");
            let (wanted, current) = (wanted.parse::<u64>().map_err(|_| malformed())?, &row["revision_number"]);
            if *current != wanted {
                let message = format!("Constrained to {wanted}, but current revision is {current}");
                return Err(error(412, "RevisionNumberConstraintFailed", message));
            }
        }
        Ok(row)
    }

    pub(super) fn delete(&mut self, kind: Kind, id: &str) -> Result<()> {
        let row = self.get(kind, id)?.clone();
        (kind.spec().release)(self, &row)?;
        self[kind].remove(id);
        Ok(())
    }
}

/// Returns the new resource as the caller sees it.
pub fn create(cloud: &mut Cloud, caller: &Caller, kind: Kind, body: &Value) -> Result<Value> {
    let given = convert(caller, kind, POST, body)?;
    let project_id = named_project(&given).unwrap_or(&caller.project_id);
    if project_id.is_empty() {
        return Err(Error::bad_request("Running without keystone AuthN requires that project_id is specified"));
    }
    if !caller.has_role("member") {
        return Err(disallowed(format!("rule:create_{}", kind.name())));
    }
    enforce_attributes(caller, kind, "create", &given)?;
    quota::check(&cloud.neutron, kind, project_id)?;
    let row = insert(cloud, caller, kind, project_id, &given)?;
    Ok(cloud.neutron.view(kind, caller, &row))
}

/// Creates a resource past the API's checks, as Neutron does with its own ports.
pub fn insert(cloud: &mut Cloud, caller: &Caller, kind: Kind, project_id: &str, given: &Value) -> Result<Value> {
    let mut row = kind.new_row(project_id, given);
    (kind.spec().admit)(cloud, &Change { caller, given, old: &Value::Null }, &mut row)?;
    cloud.neutron[kind].insert(row.clone());
    Ok(row)
}

pub fn update(cloud: &mut Cloud, caller: &Caller, kind: Kind, id: &str, given: &Value) -> Result<()> {
    let old = cloud.neutron.get(kind, id)?.clone();
    let mut row = old.clone();
    row.merge(given);
    (kind.spec().admit)(cloud, &Change { caller, given, old: &old }, &mut row)?;
    if row != old {
        cloud.neutron.revise(kind, id, &row);
    }
    Ok(())
}

/// Creates all or none.
fn create_all(cloud: &mut Cloud, caller: &Caller, kind: Kind, items: &[Value]) -> Result<Vec<Value>> {
    if items.is_empty() {
        return Err(Error::bad_request("Resources required"));
    }
    if kind == Kind::SecurityRule {
        security_rule::check_batch(items)?;
    }
    let mut created = Vec::new();
    for item in items {
        match create(cloud, caller, kind, item) {
            Ok(row) => created.push(row),
            Err(error) => {
                created.iter().try_for_each(|row| cloud.neutron.delete(kind, row.text("id")))?;
                return Err(error);
            }
        }
    }
    Ok(created)
}

fn named_project(given: &Value) -> Option<&str> {
    given["project_id"].as_str().or(given["tenant_id"].as_str())
}

/// Validates the attributes of a `POST` or a `PUT`.
fn convert(caller: &Caller, kind: Kind, verb: u8, body: &Value) -> Result<Value> {
    let refuse = |message: String| Err(Error::bad_request(message));
    let Some(fields) = body.as_object() else {
        return refuse(format!("Unable to find '{}' in request body", kind.name()));
    };
    if named_project(body).is_some_and(|project_id| !caller.owns(project_id)) {
        let what = "Specifying 'project_id' other than the authenticated project in request";
        return refuse(format!("{what} is not allowed for the current user."));
    }
    let mut required = kind.attributes().filter(|attribute| verb == POST && attribute.is(REQUIRED));
    if let Some(missing) = required.find(|attribute| !fields.contains_key(attribute.name)) {
        return refuse(format!("Failed to parse request. Required attribute '{}' not specified", missing.name));
    }
    let mut given = json!({});
    for (name, value) in fields {
        given[name] = match kind.attribute(name) {
            Some(attribute) if attribute.is(verb) => attribute.convert(value)?,
            Some(_) if verb == POST => return refuse(format!("Attribute '{name}' not allowed in POST")),
            Some(_) => return refuse(format!("Cannot update read-only attribute {name}")),
            None => return refuse(format!("Unrecognized attribute(s) '{name}'")),
        };
    }
    Ok(given)
}

/// Anyone may create with an admin's attribute at its default, but not update with it.
fn enforce_attributes(caller: &Caller, kind: Kind, verb: &str, given: &Value) -> Result<()> {
    let mut guarded = kind.attributes().filter(|attribute| attribute.is(ADMIN) && !caller.is_admin());
    let set = guarded.find(|attribute| {
        given.get(attribute.name).is_some_and(|value| verb == "update" || *value != attribute.default())
    });
    let rule = format!("rule:{verb}_{}", kind.name());
    set.map_or(Ok(()), |attribute| Err(disallowed(format!("({rule} and {rule}:{})", attribute.name))))
}

fn tags(neutron: &mut Neutron, request: &Request, kind: Kind, id: &str, path: &[&str]) -> Result {
    let mut tags = neutron.visible(kind, &request.caller, id)?.list("tags").to_vec();
    let reply = match (request.method.as_str(), path) {
        ("GET", []) => return Ok(Reply::ok(json!({"tags": tags}))),
        ("GET" | "DELETE", [tag]) if !tags.contains(&json!(tag)) => {
            return Err(error(404, "TagNotFound", format!("Tag {tag} could not be found.")));
        }
        ("GET", [_]) => return Ok(Reply::empty(204)),
        ("PUT", []) => {
            let given = json!({"tags": attribute("tags", Type::Strings, REQUIRED).convert(&request.json()?["tags"])?});
            tags = given.list("tags").to_vec();
            Reply::ok(given)
        }
        ("PUT", [tag]) => {
            tags.retain(|held| held != tag);
            tags.push(json!(tag));
            Reply::empty(201)
        }
        ("DELETE", [] | [_]) => {
            tags.retain(|held| path.first().is_some_and(|tag| held != tag));
            Reply::empty(204)
        }
        _ => return Err(Error::no_route()),
    };
    if tags.len() > MOST_TAGS {
        return Err(invalid(format!("The number of tags exceed the per-resource limit of {MOST_TAGS}")));
    }
    for tag in &tags {
        attribute("tags", Type::Text, PUT).convert(tag)?;
    }
    let mut fields = json!({"tags": tags});
    fields.sort_strings("tags");
    if neutron.writable(request, kind, "update", id)?["tags"] != fields["tags"] {
        neutron.revise(kind, id, &fields);
    }
    Ok(reply)
}
