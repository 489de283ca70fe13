//! Volume types.

use serde_json::{Value, json};

use crate::openstack::nova::schema::Rule::{self, Boolean, Metadata, Nullable, Object, Required, Text};
use crate::openstack::nova::schema::{self, OPTIONAL_TEXT, boolean};
use crate::openstack::nova::wsgi;
use crate::openstack::{Caller, Cloud, Error, Fields, Reply, Request, Result, new_id};

pub const DEFAULT: &str = "lvmdriver-1";
const PUBLIC: &str = "os-volume-type-access:is_public";

const TYPE: Rule = Object(&[
    ("name", Required(&Text(1, 255))),
    ("description", OPTIONAL_TEXT),
    ("extra_specs", Nullable(&Metadata)),
    (PUBLIC, Boolean),
]);
const UPDATE: Rule = Object(&[("name", OPTIONAL_TEXT), ("description", OPTIONAL_TEXT), ("is_public", Boolean)]);

/// The extra specs that anyone may see.
const OPEN_SPECS: [&str; 3] = ["RESKEY:availability_zones", "multiattach", "replication_enabled"];

pub fn seed(cloud: &mut Cloud) -> Result<()> {
    create(cloud, &json!({"name": "__DEFAULT__", "description": "Default Volume Type"}))?;
    create(cloud, &json!({"name": DEFAULT, "extra_specs": {"volume_backend_name": DEFAULT}})).map(drop)
}

pub fn route(cloud: &mut Cloud, request: &Request, path: &[&str]) -> Result {
    let require_admin = |verb| wsgi::require_role(request, "admin", &format!("volume_extension:type_{verb}"));
    match (request.method.as_str(), path) {
        ("GET", []) => list(cloud, request),
        ("POST", []) => {
            let body = schema::body(request, "volume_type", &TYPE, 0)?;
            require_admin("create")?;
            let id = create(cloud, &body)?;
            show(cloud, request, &id)
        }
        ("GET", [id]) => show(cloud, request, id),
        ("PUT", [id]) => {
            require_admin("update")?;
            update(cloud, request, id)
        }
        ("DELETE", [id]) => {
            require_admin("delete")?;
            delete(cloud, request, id)
        }
        (_, [id, "extra_specs", rest @ ..]) => {
            if !request.method.is_safe() {
                require_admin("update")?;
            }
            extra_specs(cloud, request, id, rest)
        }
        _ => Err(Error::no_route()),
    }
}

fn is_visible(caller: &Caller, kind: &Value) -> bool {
    kind.flag("is_public") || caller.is_admin()
}

fn by_id<'a>(cloud: &'a Cloud, caller: &Caller, id: &str) -> Result<&'a Value> {
    let visible = cloud.cinder.types.get(id).filter(|kind| is_visible(caller, kind));
    visible.ok_or_else(|| Error::not_found(format!("Volume type {id} could not be found.")))
}

pub fn find<'a>(cloud: &'a Cloud, caller: &Caller, name_or_id: &'a str) -> Result<&'a Value> {
    let named = || cloud.cinder.types.find("name", name_or_id).find(|kind| is_visible(caller, kind));
    let found = by_id(cloud, caller, name_or_id).ok().or_else(named);
    found.ok_or_else(|| Error::not_found(format!("Volume type with name {name_or_id} could not be found.")))
}

fn view(caller: &Caller, kind: &Value) -> Value {
    let mut view = kind.clone();
    view[PUBLIC] = kind["is_public"].clone();
    if caller.is_admin() {
        view["qos_specs_id"] = Value::Null;
    } else if let Some(specs) = view["extra_specs"].as_object_mut() {
        specs.retain(|key, _| OPEN_SPECS.contains(&key.as_str()));
    }
    view
}

fn show(cloud: &Cloud, request: &Request, id: &str) -> Result {
    Ok(Reply::ok(json!({"volume_type": view(&request.caller, by_id(cloud, &request.caller, id)?)})))
}

/// A `name` in the query is ignored.
fn list(cloud: &Cloud, request: &Request) -> Result {
    let public = wsgi::publicity(request)?;
    let marker = request.param("marker");
    marker.map(|marker| by_id(cloud, &request.caller, marker)).transpose()?;
    let rest = cloud.cinder.types.after(marker.unwrap_or_default());
    let matching = rest.filter(|kind| public.is_none_or(|public| kind.flag("is_public") == public));
    let (page, next) = request.page(cloud.settings().page_size, matching, |kind| kind.text("id").into())?;
    let views = page.into_iter().map(|kind| view(&request.caller, kind));
    Ok(wsgi::listing("volume_types", "volume_type_links", views, next))
}

fn require_free_name(cloud: &Cloud, name: &str, id: &str) -> Result<()> {
    if name.trim().is_empty() {
        return Err(Error::bad_request("Volume type name can not be empty."));
    }
    if cloud.cinder.types.find("name", name).any(|other| other["id"] != id) {
        return Err(Error::conflict(format!("Volume Type {name} already exists.")));
    }
    Ok(())
}

fn create(cloud: &mut Cloud, body: &Value) -> Result<String> {
    let id = new_id();
    require_free_name(cloud, body.text("name"), &id)?;
    cloud.cinder.types.insert(json!({
        "id": id, "name": body["name"], "description": body["description"],
        "is_public": boolean(&body[PUBLIC]).unwrap_or(true), "extra_specs": schema::string_map(&body["extra_specs"]),
    }));
    Ok(id)
}

fn update(cloud: &mut Cloud, request: &Request, id: &str) -> Result {
    let mut change = schema::body(request, "volume_type", &UPDATE, 0)?;
    change["is_public"] = boolean(&change["is_public"]).into();
    if let Some(fields) = change.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    if change == json!({}) {
        return Err(Error::bad_request("Specify volume type name, description, is_public or a combination thereof."));
    }
    by_id(cloud, &request.caller, id)?;
    change["name"].as_str().map(|name| require_free_name(cloud, name, id)).transpose()?;
    cloud.cinder.types.update(id, |kind| kind.merge(&change));
    show(cloud, request, id)
}

fn delete(cloud: &mut Cloud, request: &Request, id: &str) -> Result {
    if by_id(cloud, &request.caller, id)?["name"] == DEFAULT {
        return Err(Error::bad_request(format!(
            "The volume type {id} is a default volume type and cannot be deleted."
        )));
    }
    if cloud.cinder.volumes.find("volume_type_id", id).next().is_some() {
        return Err(Error::bad_request("Target volume type is still in use."));
    }
    cloud.cinder.types.remove(id);
    Ok(Reply::empty(202))
}

fn extra_specs(cloud: &mut Cloud, request: &Request, id: &str, path: &[&str]) -> Result {
    let mut specs = view(&request.caller, by_id(cloud, &request.caller, id)?)["extra_specs"].take();
    let reply = match (request.method.as_str(), path) {
        ("GET", []) => return Ok(Reply::ok(json!({"extra_specs": specs}))),
        ("POST", []) => {
            specs.merge(&schema::body(request, "extra_specs", &Metadata, 0)?);
            Reply::ok(request.json()?)
        }
        ("DELETE", [key]) => {
            let missing = || Error::not_found(format!("Volume Type {id} has no extra specs with key {key}."));
            specs.as_object_mut().and_then(|specs| specs.remove(*key)).ok_or_else(missing)?;
            Reply::empty(202)
        }
        _ => return Err(Error::no_route()),
    };
    if cloud.cinder.volumes.find("volume_type_id", id).next().is_some() {
        return Err(Error::bad_request("Volume Type is currently in use."));
    }
    cloud.cinder.types.update(id, |kind| kind["extra_specs"] = specs);
    Ok(reply)
}
