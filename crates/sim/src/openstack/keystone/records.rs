//! Users, groups, roles, services and endpoints. Keystone keeps whatever further attributes they are given.

use serde_json::{Value, json};

use super::{Keystone, Kind, enforce, has_name, invalid, listing, new_id, strip_name};
use crate::openstack::{Cloud, Error, Fields, Reply, Request, Result, Table};

#[derive(Clone, Copy, PartialEq)]
pub enum Record {
    User,
    Group,
    Role,
    Service,
    Endpoint,
}

impl Record {
    fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Group => "group",
            Self::Role => "role",
            Self::Service => "service",
            Self::Endpoint => "endpoint",
        }
    }

    fn table(self, keystone: &mut Keystone) -> &mut Table {
        match self {
            Self::User => &mut keystone.users,
            Self::Group => &mut keystone.groups,
            Self::Role => &mut keystone.roles,
            Self::Service => &mut keystone.services,
            Self::Endpoint => &mut keystone.endpoints,
        }
    }

    fn required(self) -> &'static [&'static str] {
        match self {
            Self::User | Self::Group | Self::Role => &["name"],
            Self::Service => &["type"],
            Self::Endpoint => &["interface", "service_id", "url"],
        }
    }

    pub fn get(self, keystone: &mut Keystone, id: &str) -> Result<Value> {
        let missing = || Error::not_found(format!("Could not find {}: {id}.", self.name()));
        self.table(keystone).get(id).cloned().ok_or_else(missing)
    }

    pub fn blank(self, url: &str) -> Value {
        let mut row = match self {
            Self::User => json!({"domain_id": "default", "enabled": true, "password_expires_at": null, "options": {}}),
            Self::Group => json!({"domain_id": "default", "description": ""}),
            Self::Role => json!({"domain_id": null, "description": null, "options": {}}),
            Self::Service => json!({"name": "", "enabled": true}),
            Self::Endpoint => json!({"enabled": true, "region": null, "region_id": null}),
        };
        let id = new_id();
        row.merge(&json!({"id": id, "links": {"self": format!("{url}/identity/v3/{}s/{id}", self.name())}}));
        row
    }

    /// Keystone ignores filters that it does not know.
    fn matches(self, request: &Request, row: &Value) -> bool {
        let is_hidden = self == Self::Role && row["domain_id"].is_string() && request.param("domain_id").is_none();
        !is_hidden
            && request.query.iter().all(|(filter, value)| match (self, filter.as_str()) {
                (Self::User | Self::Group | Self::Role, "name") => has_name(row, value),
                (Self::User | Self::Group | Self::Role, "domain_id")
                | (Self::Service, "name" | "type")
                | (Self::Endpoint, "service_id" | "interface" | "region_id") => row[filter] == *value,
                _ => true,
            })
    }

    fn validated(self, body: &Value) -> Result<&Value> {
        let given = &body[self.name()];
        let fields = given.as_object().ok_or_else(|| invalid(self.name(), given, "It is not of type 'object'"))?;
        for (field, value) in fields {
            let text = value.as_str().unwrap_or_default();
            let sized = |most| !text.trim().is_empty() && text.chars().count() <= most;
            let (valid, expected) = match field.as_str() {
                "id" => (false, "Keystone chooses the ID"),
                "name" if self == Self::Group => (sized(64), "It must have 1 to 64 characters"),
                "name" | "type" => (sized(255), "It must have 1 to 255 characters"),
                "enabled" => (value.is_boolean(), "It is not of type 'boolean'"),
                "description" | "domain_id" | "default_project_id" | "password" => {
                    (value.is_string() || value.is_null(), "It is not of type 'string', 'null'")
                }
                "interface" => (["admin", "internal", "public"].contains(&text), "It is not a known interface"),
                "url" => (has_scheme(text), "It does not match '^[a-zA-Z0-9+.-]+:.+'"),
                _ => continue,
            };
            if !valid {
                return Err(invalid(field, value, expected));
            }
        }
        Ok(given)
    }
}

fn has_scheme(url: &str) -> bool {
    url.split_once(':').is_some_and(|(scheme, rest)| {
        !scheme.is_empty() && !rest.is_empty() && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+.-".contains(c))
    })
}

pub fn handle(cloud: &mut Cloud, request: &Request, record: Record, path: &[&str]) -> Result {
    let (keystone, caller, name) = (&mut cloud.keystone, &request.caller, record.name());
    let admin_only = |verb| enforce(caller.is_admin(), &format!("{verb}_{name}"));
    match (request.method.as_str(), path) {
        ("GET", []) => {
            enforce(caller.is_admin(), &format!("list_{name}s"))?;
            let rows = record.table(keystone).iter().filter(|row| record.matches(request, row));
            listing(request, &format!("{name}s"), rows)
        }
        ("POST", []) => {
            admin_only("create")?;
            let (body, mut row) = (request.json()?, record.blank(&cloud.url));
            let given = record.validated(&body)?;
            if let Some(field) = record.required().iter().find(|field| given.get(field).is_none()) {
                return Err(invalid(name, given, &format!("'{field}' is a required property")));
            }
            row.merge(given);
            store(keystone, record, row).map(|row| Reply::json(201, json!({name: row})))
        }
        ("GET", [id]) => {
            enforce(caller.is_admin() || (record == Record::User && caller.user_id == *id), &format!("get_{name}"))?;
            Ok(Reply::ok(json!({name: record.get(keystone, id)?})))
        }
        ("PATCH", [id]) => {
            admin_only("update")?;
            let (body, mut row) = (request.json()?, mutable(keystone, record, id, "update")?);
            let given = record.validated(&body)?;
            if given.get("domain_id").is_some_and(|domain| *domain != row["domain_id"]) {
                return Err(Error::bad_request("Cannot change Domain ID"));
            }
            row.merge(given);
            store(keystone, record, row).map(|row| Reply::ok(json!({name: row})))
        }
        ("DELETE", [id]) => {
            admin_only("delete")?;
            mutable(keystone, record, id, "delete")?;
            keystone.purge(id);
            Ok(Reply::empty(204))
        }
        _ => Err(Error::no_route()),
    }
}

fn mutable(keystone: &mut Keystone, record: Record, id: &str, verb: &str) -> Result<Value> {
    let row = record.get(keystone, id)?;
    if row["options"].flag("immutable") {
        return Err(Error::forbidden(format!(
            "Unable to {verb} immutable {} resource: `{id}. Set resource option \"immutable\" to false first.",
            record.name()
        )));
    }
    Ok(row)
}

fn store(keystone: &mut Keystone, record: Record, mut row: Value) -> Result<Value> {
    match record {
        Record::User | Record::Group => {
            strip_name(&mut row);
            Kind::Domain.get(keystone, row.text("domain_id"))?;
        }
        Record::Endpoint if keystone.services.get(row.text("service_id")).is_none() => {
            return Err(Error::bad_request("Expecting to find endpoint service_id in service table."));
        }
        _ => {}
    }
    let password = row.as_object_mut().filter(|_| record == Record::User).and_then(|user| user.remove("password"));
    let (id, name) = (row.text("id"), row.text("name"));
    let clashes = |other: &Value| has_name(other, name) && other["id"] != id && other["domain_id"] == row["domain_id"];
    if record.required() == ["name"] && record.table(keystone).iter().any(clashes) {
        return Err(Error::conflict(format!(
            "Conflict occurred attempting to store {} - Duplicate entry found with name {name}.",
            record.name()
        )));
    }
    if let Some(password) = password {
        // Even when it is the same password.
        keystone.revoke_tokens_of(id);
        keystone.secrets.remove(id);
        keystone.secrets.extend(password.as_str().map(|password| (id.into(), password.into())));
    }
    record.table(keystone).insert(row.clone());
    Ok(row)
}
