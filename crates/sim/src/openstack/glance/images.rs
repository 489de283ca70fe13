//! Creating, patching and deleting an image's record.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{authorize, change, import, require_media_type};
use crate::openstack::nova::schema::strings;
use crate::openstack::{Caller, Cloud, Error, Fields, Reply, Request, Result, new_id, now};

pub const VISIBILITIES: [&str; 4] = ["community", "public", "private", "shared"];
const DISK_FORMATS: [&str; 11] = ["ami", "ari", "aki", "vhd", "vhdx", "vmdk", "raw", "qcow2", "vdi", "iso", "ploop"];
const CONTAINER_FORMATS: [&str; 8] = ["ami", "ari", "aki", "bare", "ovf", "ova", "docker", "compressed"];
const READ_ONLY: [&str; 13] = [
    "id",
    "status",
    "checksum",
    "os_hash_algo",
    "os_hash_value",
    "size",
    "virtual_size",
    "created_at",
    "updated_at",
    "self",
    "file",
    "schema",
    "stores",
];

/// An image with every base property. Any other property is the user's own, and a string.
fn blank(id: &str, owner: &str) -> Value {
    json!({
        "id": id, "name": null, "status": "queued", "visibility": "shared", "protected": false, "os_hidden": false,
        "owner": owner, "disk_format": null, "container_format": null, "min_ram": 0, "min_disk": 0, "tags": [],
        "size": null, "virtual_size": null, "checksum": null, "os_hash_algo": null, "os_hash_value": null,
        "created_at": now(), "updated_at": now(),
        "self": format!("/v2/images/{id}"), "file": format!("/v2/images/{id}/file"), "schema": "/v2/schemas/image",
    })
}

fn mismatch(field: &str, value: &Value) -> Error {
    Error::bad_request(format!("Provided object does not match schema 'image': {value} is not valid for '{field}'"))
}

fn require_writable(field: &str) -> Result<()> {
    if READ_ONLY.contains(&field) {
        Err(Error::forbidden(format!("Attribute '{field}' is read-only.")))
    } else if field.starts_with("os_glance") {
        Err(Error::forbidden(format!("Attribute '{field}' is reserved.")))
    } else {
        Ok(())
    }
}

fn set(caller: &Caller, image: &mut Value, field: &str, value: &Value) -> Result<()> {
    let is_short = |value: &Value| value.as_str().is_some_and(|text| text.chars().count() <= 255);
    let is_one_of = |choices: &[&str]| value.as_str().is_some_and(|text| choices.contains(&text));
    let valid = match field {
        "name" | "owner" => value.is_null() || is_short(value),
        "visibility" => is_one_of(&VISIBILITIES),
        "disk_format" => value.is_null() || is_one_of(&DISK_FORMATS),
        "container_format" => value.is_null() || is_one_of(&CONTAINER_FORMATS),
        "protected" | "os_hidden" => value.is_boolean(),
        "min_ram" | "min_disk" => value.as_u64().is_some_and(|number| i32::try_from(number).is_ok()),
        "tags" => value.as_array().is_some_and(|tags| tags.iter().all(is_short)),
        _ => value.is_string() && field.len() <= 255,
    };
    if !valid {
        return Err(mismatch(field, value));
    }
    match field {
        "visibility" if value == "public" => authorize(caller.is_admin(), "publicize_image")?,
        "owner" => authorize(caller.owns(value.as_str().unwrap_or_default()), "modify_image")?,
        "disk_format" | "container_format" if image["status"] != "queued" => {
            return Err(Error::forbidden(format!("Attribute {field} can be only replaced for a queued image.")));
        }
        _ => {}
    }
    image[field] = if field == "tags" { unordered(strings(value)) } else { value.clone() };
    Ok(())
}

/// Glance keeps tags in a set, so they come back neither as given nor sorted.
fn unordered(tags: Vec<String>) -> Value {
    BTreeSet::from_iter(tags).into_iter().rev().collect()
}

pub fn create(cloud: &mut Cloud, request: &Request) -> Result {
    let (caller, body) = (&request.caller, request.json()?);
    let fields = body.as_object().ok_or_else(|| mismatch("image", &body))?;
    authorize(caller.has_role("member"), "add_image")?;
    let id = match &body["id"] {
        Value::Null => new_id(),
        Value::String(id) if id.len() == 36 && uuid::Uuid::try_parse(id).is_ok() => id.clone(),
        other => return Err(mismatch("id", other)),
    };
    let mut image = blank(&id, &caller.project_id);
    for (field, value) in fields.iter().filter(|(field, _)| *field != "id") {
        require_writable(field)?;
        set(caller, &mut image, field, value)?;
    }
    if cloud.glance.images.get(&id).is_some() || cloud.glance.deleted.contains(&id) {
        return Err(Error::conflict(format!("Image ID {id} already exists!")));
    }
    cloud.glance.images.insert(image.clone());
    Ok(Reply::json(201, image)
        .header("location", format!("{}/{id}", request.url))
        .header("openstack-image-import-methods", import::METHOD))
}

pub fn patch(cloud: &mut Cloud, request: &Request, mut image: Value) -> Result {
    require_media_type(request, "application/openstack-images-v2.1-json-patch")?;
    let body = request.json()?;
    let steps =
        body.as_array().ok_or_else(|| Error::bad_request("Request body must be a JSON array of operation objects."))?;
    for step in steps {
        apply(&request.caller, &mut image, step)?;
    }
    image["updated_at"] = now().into();
    cloud.glance.images.insert(image.clone());
    Ok(Reply::ok(image))
}

fn apply(caller: &Caller, image: &mut Value, step: &Value) -> Result<()> {
    let (operation, pointer) = (step.text("op"), step.text("path"));
    let field = pointer.strip_prefix('/').filter(|field| !field.is_empty() && !field.contains('/'));
    let field =
        field.ok_or_else(|| Error::bad_request(format!("Invalid JSON pointer for this resource: '{pointer}'")))?;
    let field = field.replace("~1", "/").replace("~0", "~");
    require_writable(&field)?;
    match (operation, step.get("value")) {
        ("replace" | "remove", _) if image.get(&field).is_none() => {
            Err(Error::conflict(format!("Property {field} does not exist.")))
        }
        ("add" | "replace", Some(value)) => set(caller, image, &field, value),
        ("add" | "replace", None) => {
            Err(Error::bad_request(format!("Operation \"{operation}\" requires a member named \"value\".")))
        }
        ("remove", _) if blank("", "").get(&field).is_some() => {
            Err(Error::forbidden(format!("Property {field} may not be removed.")))
        }
        ("remove", _) => {
            image.as_object_mut().and_then(|fields| fields.remove(&field));
            Ok(())
        }
        _ => Err(Error::bad_request(format!(
            "Invalid operation: `{operation}`. It must be one of the following: add, remove, replace."
        ))),
    }
}

pub fn tag(cloud: &mut Cloud, image: &Value, tag: &str, wanted: bool) -> Result {
    let mut tags = strings(&image["tags"]);
    if wanted {
        tags.push(tag.into());
    } else if tags.extract_if(.., |other| other == tag).next().is_none() {
        return Err(Error::no_route());
    }
    change(cloud, image.text("id"), &json!({"tags": unordered(tags)}));
    Ok(Reply::empty(204))
}

pub fn delete(cloud: &mut Cloud, image: &Value) -> Result {
    let id = image.text("id");
    if image.flag("protected") {
        return Err(Error::forbidden(format!("Image {id} is protected and cannot be deleted.")));
    }
    cloud.glance.images.remove(id);
    cloud.glance.deleted.insert(id.into());
    Ok(Reply::empty(204))
}
