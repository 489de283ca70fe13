//! Projects and domains, which Keystone stores as one thing.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{CRASH, Keystone, enforce, has_name, invalid, listing, new_id, strip_name};
use crate::openstack::{Cloud, Error, Fields, Reply, Request, Result, Table};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Project,
    Domain,
}

impl Kind {
    fn name(self) -> &'static str {
        if self == Self::Project { "project" } else { "domain" }
    }

    fn table(self, keystone: &mut Keystone) -> &mut Table {
        if self == Self::Project { &mut keystone.projects } else { &mut keystone.domains }
    }

    pub fn get(self, keystone: &mut Keystone, id: &str) -> Result<Value> {
        let missing = || Error::not_found(format!("Could not find {}: {id}.", self.name()));
        self.table(keystone).get(id).cloned().ok_or_else(missing)
    }

    pub fn blank(self, url: &str, id: &str) -> Value {
        let links = json!({"self": format!("{url}/identity/v3/{}s/{id}", self.name())});
        let mut row = json!({"id": id, "description": "", "enabled": true, "options": {}, "tags": [], "links": links});
        if self == Self::Project {
            row.merge(&json!({"domain_id": "default", "parent_id": "default", "is_domain": false}));
        }
        row
    }
}

pub fn handle(cloud: &mut Cloud, request: &Request, kind: Kind, path: &[&str]) -> Result {
    let (keystone, caller, name) = (&mut cloud.keystone, &request.caller, kind.name());
    let admin_only = |verb| enforce(caller.is_admin(), &format!("{verb}_{name}"));
    match (request.method.as_str(), path) {
        ("GET", []) => {
            enforce(caller.is_admin(), &format!("list_{name}s"))?;
            listing(request, &format!("{name}s"), kind.table(keystone).iter().filter(|row| matches(request, row)))
        }
        ("POST", []) => {
            admin_only("create")?;
            let given = validated(&request.json()?[name])?;
            let mut row = kind.blank(&cloud.url, &new_id());
            row.merge(&given);
            if kind == Kind::Project {
                place(keystone, &given, &mut row)?;
            }
            store(keystone, kind, row).map(|row| Reply::json(201, json!({name: row})))
        }
        ("GET", [id]) => {
            let own_domain = keystone.projects.get(&caller.project_id).is_some_and(|own| own["domain_id"] == *id);
            enforce(caller.owns(id) || own_domain, &format!("get_{name}"))?;
            Ok(Reply::ok(json!({name: kind.get(keystone, id)?})))
        }
        ("PATCH", [id]) => {
            admin_only("update")?;
            let (given, mut row) = (validated(&request.json()?[name])?, kind.get(keystone, id)?);
            for fixed in ["domain_id", "parent_id"] {
                if given.get(fixed).is_some_and(|value| *value != row[fixed]) {
                    return Err(Error::bad_request(format!("Update of `{fixed}` is not allowed.")));
                }
            }
            row.merge(&given);
            store(keystone, kind, row).map(|row| Reply::ok(json!({name: row})))
        }
        ("DELETE", [id]) => {
            admin_only("delete")?;
            delete(keystone, kind, id)
        }
        ("GET", [id, "tags"]) if kind == Kind::Project => {
            enforce(caller.owns(id), "list_project_tags")?;
            Ok(Reply::ok(json!({"tags": kind.get(keystone, id)?["tags"]})))
        }
        ("PUT", [id, "tags"]) if kind == Kind::Project => {
            enforce(caller.is_admin(), "update_project_tags")?;
            let (given, mut row) = (validated(&json!({"tags": request.json()?["tags"]}))?, kind.get(keystone, id)?);
            row.merge(&given);
            store(keystone, kind, row).map(|_| Reply::ok(given))
        }
        _ => Err(Error::no_route()),
    }
}

pub fn of_user(cloud: &Cloud, request: &Request, user_id: &str) -> Result {
    enforce(request.caller.is_admin() || request.caller.user_id == user_id, "list_user_projects")?;
    let keystone = &cloud.keystone;
    let assigned = |row: &&Value| !keystone.roles_on(user_id, row.text("id")).is_empty() && matches(request, row);
    listing(request, "projects", keystone.projects.iter().filter(assigned))
}

/// Keystone ignores filters that it does not know.
fn matches(request: &Request, row: &Value) -> bool {
    request.query.iter().all(|(filter, value)| match filter.as_str() {
        "name" => has_name(row, value),
        "domain_id" | "parent_id" => row[filter] == *value,
        "enabled" => row.flag("enabled") != matches!(value.to_lowercase().as_str(), "0" | "false" | "no" | "off"),
        _ => row.passes_tag_filter(filter, value).unwrap_or(true),
    })
}

fn validated(given: &Value) -> Result<Value> {
    let fields = given.as_object().ok_or_else(|| invalid("body", given, "It is not of type 'object'"))?;
    let sized = |text: &str, most| !text.trim().is_empty() && text.chars().count() <= most;
    for (field, value) in fields {
        let (valid, expected) = match field.as_str() {
            "id" => (false, "Keystone chooses the ID"),
            "name" => (value.as_str().is_some_and(|name| sized(name, 64)), "It must have 1 to 64 characters"),
            "enabled" => (value.is_boolean(), "It is not of type 'boolean'"),
            "description" | "domain_id" | "parent_id" => (value.is_string() || value.is_null(), "It is not a string"),
            "tags" => {
                let tags = given.list("tags");
                let good = |tag: &&str| sized(tag, 255) && !tag.contains([',', '/']);
                let distinct: BTreeSet<_> = tags.iter().filter_map(Value::as_str).filter(good).collect();
                let valid = value.is_array() && distinct.len() == tags.len() && tags.len() <= 80;
                (valid, "It must have at most 80 unique items that match '^[^,/]*$'")
            }
            _ => continue,
        };
        if !valid {
            return Err(invalid(field, value, expected));
        }
    }
    Ok(given.clone())
}

/// Sets a new project's domain and parent, each of which follows from the other.
fn place(keystone: &mut Keystone, given: &Value, project: &mut Value) -> Result<()> {
    let parent = given["parent_id"].as_str();
    let inherited = match parent {
        Some(id) if keystone.domains.get(id).is_some() => id.to_owned(),
        Some(id) => Kind::Project.get(keystone, id)?.text("domain_id").to_owned(),
        None => "default".to_owned(),
    };
    let domain_id = given["domain_id"].as_str().unwrap_or(&inherited);
    if !Kind::Domain.get(keystone, domain_id)?.flag("enabled") {
        return Err(Error::bad_request(format!(
            "cannot create a project in a branch containing a disabled project: {domain_id}"
        )));
    }
    project.merge(&json!({"domain_id": domain_id, "parent_id": parent.unwrap_or(domain_id)}));
    Ok(())
}

/// Returns the row as it was given. Later reads have its tags sorted.
fn store(keystone: &mut Keystone, kind: Kind, mut row: Value) -> Result<Value> {
    strip_name(&mut row);
    let (id, table) = (row.text("id"), kind.table(keystone));
    let name =
        row["name"].as_str().ok_or_else(|| invalid(kind.name(), &row["name"], "'name' is a required property"))?;
    if table.iter().any(|other| has_name(other, name) && other["id"] != id && other["domain_id"] == row["domain_id"]) {
        let clash = match kind {
            Kind::Project if table.get(id).is_some() => return Err(Error::new(CRASH, "")),
            Kind::Project => {
                format!("with either the same name or same id in the same domain: name is {name}, project id {id}")
            }
            Kind::Domain => format!("acting as domains with the same name: {name}"),
        };
        return Err(Error::conflict(format!(
            "Conflict occurred attempting to store project - it is not permitted to have two projects {clash}."
        )));
    }
    let mut stored = row.clone();
    stored.sort_strings("tags");
    table.insert(stored);
    Ok(row)
}

fn delete(keystone: &mut Keystone, kind: Kind, id: &str) -> Result {
    let row = kind.get(keystone, id)?;
    if kind == Kind::Domain && row.flag("enabled") {
        return Err(Error::forbidden("Cannot delete a domain that is enabled, please disable it first."));
    }
    if kind == Kind::Project && keystone.projects.find("parent_id", id).next().is_some() {
        return Err(Error::forbidden(format!(
            "Cannot delete the project {id} since it is not a leaf in the hierarchy."
        )));
    }
    keystone.purge(id);
    Ok(Reply::empty(204))
}
