//! Volumes, and the steps by which Nova attaches them.

use serde_json::{Value, json};

use super::types;
use crate::openstack::nova::schema::Rule::{self, Any, Integer, Metadata, Nullable, Object, Required};
use crate::openstack::nova::schema::{self, OPTIONAL_TEXT, integer, spelt_boolean, string_map};
use crate::openstack::nova::wsgi::{self, zoneless_now};
use crate::openstack::{Caller, Cloud, Error, Fields, Reply, Request, Result, glance, new_id};

const ZONE: &str = "nova";
const PROJECT: &str = "os-vol-tenant-attr:tenant_id";

/// Cinder ignores the fields of a new volume that it does not know, so they are checked one by one.
const VOLUME: [(&str, Rule); 6] = [
    ("name", OPTIONAL_TEXT),
    ("description", OPTIONAL_TEXT),
    ("volume_type", OPTIONAL_TEXT),
    ("availability_zone", OPTIONAL_TEXT),
    ("metadata", Nullable(&Metadata)),
    ("size", Required(&Integer(1))),
];
const UPDATE: Rule = Object(&[("name", OPTIONAL_TEXT), ("description", OPTIONAL_TEXT), ("metadata", Metadata)]);

pub fn route(cloud: &mut Cloud, request: &Request, path: &[&str]) -> Result {
    let caller = &request.caller;
    if !request.method.is_safe() {
        wsgi::require_role(request, "member", if path.is_empty() { "volume:create" } else { "volume:update" })?;
    }
    let show = |cloud: &Cloud, status, id: &str| {
        Ok(Reply::json(status, json!({"volume": view(cloud, caller, find(cloud, caller, id)?)})))
    };
    match (request.method.as_str(), path) {
        ("GET", [] | ["detail"]) => list(cloud, request, !path.is_empty()),
        ("POST", []) => {
            let id = create(cloud, caller, &schema::body(request, "volume", &Any, 0)?)?;
            show(cloud, 202, &id)
        }
        ("GET", [id]) => show(cloud, 200, id),
        ("PUT", [id]) => {
            find(cloud, caller, id)?;
            change(cloud, id, &schema::body(request, "volume", &UPDATE, 0)?);
            show(cloud, 200, id)
        }
        ("DELETE", [id]) => delete(cloud, caller, id),
        (_, [id, "metadata", rest @ ..]) => metadata(cloud, request, id, rest),
        _ => Err(Error::no_route()),
    }
}

pub fn find<'a>(cloud: &'a Cloud, caller: &Caller, id: &str) -> Result<&'a Value> {
    let visible = cloud.cinder.volumes.get(id).filter(|volume| caller.owns(volume.text(PROJECT)));
    visible.ok_or_else(|| Error::not_found(format!("Volume {id} could not be found.")))
}

fn links(cloud: &Cloud, volume: &Value) -> Value {
    wsgi::links(&format!("{}/volume", cloud.url), "v3", &format!("volumes/{}", volume.text("id")))
}

pub fn view(cloud: &Cloud, caller: &Caller, volume: &Value) -> Value {
    let mut view = volume.clone();
    view["links"] = links(cloud, volume);
    view["volume_type"] = json!(cloud.cinder.types.get(volume.text("volume_type_id")).map(|kind| &kind["name"]));
    if caller.is_admin() {
        view["os-vol-host-attr:host"] = "devstack@lvmdriver-1#lvmdriver-1".into();
    } else if let Some(attachment) = view["attachments"].get_mut(0) {
        attachment["host_name"] = Value::Null;
    }
    if let Some(fields) = view.as_object_mut() {
        fields.retain(|field, _| field != "volume_type_id" && (field != PROJECT || caller.is_admin()));
    }
    view
}

fn list(cloud: &Cloud, request: &Request, detailed: bool) -> Result {
    let (volumes, project) = (&cloud.cinder.volumes, wsgi::listed_project(request));
    request.param("marker").map(|marker| find(cloud, &request.caller, marker)).transpose()?;
    let marker = request.param("marker").unwrap_or_default();
    let candidates: Box<dyn Iterator<Item = &Value>> = match request.param("name") {
        Some(name) => Box::new(volumes.find("name", name).filter(|volume| volume.text("id") > marker)),
        None => Box::new(volumes.after(marker)),
    };
    // Cinder reads this filter as a Python literal.
    let metadata = request.param("metadata").map(|text| {
        let parsed = serde_json::from_str(text).or_else(|_| serde_json::from_str(&text.replace('\'', "\"")));
        parsed.map(|pairs| string_map(&pairs)).map_err(|_| Error::bad_request("Invalid metadata filter."))
    });
    let metadata = metadata.transpose()?.unwrap_or_default();
    let bootable = request.param("bootable").map(spelt_boolean);
    let matching = candidates.filter(|volume| {
        let has = |field: &str| request.param(field).is_none_or(|value| volume[field] == value);
        project.is_none_or(|project| volume[PROJECT] == project)
            && has("status")
            && has("availability_zone")
            && bootable.is_none_or(|bootable| bootable == spelt_boolean(volume.text("bootable")))
            && metadata.iter().all(|(key, value)| volume["metadata"][key] == *value)
    });
    let (page, next) = request.page(cloud.settings().page_size, matching, |volume| volume.text("id").into())?;
    let brief = |volume: &Value| json!({"id": volume["id"], "name": volume["name"], "links": links(cloud, volume)});
    let views = page.into_iter().map(|row| if detailed { view(cloud, &request.caller, row) } else { brief(row) });
    Ok(wsgi::listing("volumes", "volumes_links", views, next))
}

/// Starts to create a volume, and returns its ID.
pub fn create(cloud: &mut Cloud, caller: &Caller, body: &Value) -> Result<String> {
    VOLUME.iter().try_for_each(|(field, rule)| rule.check(field, &body[field], 0))?;
    let given = |field: &str| body[field].as_str().filter(|text| !text.is_empty());
    if let Some(zone) = given("availability_zone").filter(|zone| *zone != ZONE) {
        return Err(Error::bad_request(format!("Availability zone '{zone}' is invalid.")));
    }
    if let Some(field) = ["snapshot_id", "source_volid", "backup_id"].into_iter().find(|field| given(field).is_some()) {
        return Err(Error::bad_request(format!("The simulator does not create volumes from {field}.")));
    }
    let kind = types::find(cloud, caller, given("volume_type").unwrap_or(cloud.site.default_volume_type))?;
    let size = integer(&body["size"]).unwrap_or(0);
    let mut outcome = json!({"status": "available"});
    let wanted = kind["extra_specs"]["volume_backend_name"].as_str();
    let is_placed = cloud.site.volume_backends.iter().any(|backend| wanted.is_none_or(|wanted| wanted == backend));
    if !is_placed || given("imageRef").is_some_and(|image| cloud.site.unreadable_images.contains(image)) {
        outcome["status"] = "error".into();
    }
    if let Some(image) = given("imageRef") {
        let metadata = image_metadata(cloud, caller, image, size)?;
        outcome.merge(&json!({"bootable": "true", "volume_image_metadata": metadata}));
    }
    let id = new_id();
    cloud.cinder.volumes.insert(json!({
        "id": id, "name": body["name"], "description": body["description"], "status": "creating", "size": size,
        "availability_zone": ZONE, "volume_type_id": kind["id"], "metadata": string_map(&body["metadata"]),
        "created_at": zoneless_now(), "updated_at": null, "user_id": caller.user_id, PROJECT: caller.project_id,
        "bootable": "false", "encrypted": false, "multiattach": false, "attachments": [],
        "snapshot_id": null, "source_volid": null, "replication_status": null, "consistencygroup_id": null,
    }));
    let created = id.clone();
    cloud.after(cloud.settings().volume_time, move |cloud| {
        if cloud.cinder.volumes.get(&created).is_some_and(|volume| volume["status"] == "creating") {
            change(cloud, &created, &outcome);
        }
    });
    Ok(id)
}

fn image_metadata(cloud: &Cloud, caller: &Caller, id: &str, size: i64) -> Result<Value> {
    let image = glance::find(cloud, caller, id)
        .map_err(|_| Error::bad_request("Invalid image identifier or unable to access requested image."))?;
    let number = |field: &str| integer(&image[field]).unwrap_or(0);
    let least = number("min_disk");
    let refusal = if image["status"] != "active" {
        format!("Invalid input received: Image {id} is not active.")
    } else if size < least {
        format!("Invalid input received: Volume size {size}GB cannot be smaller than the image minDisk size {least}GB.")
    } else if size << 30 < number("virtual_size") {
        format!("Image {id} is unacceptable: Image virtual size doesn't fit in a volume of size {size}GB.")
    } else {
        return Ok(json!({
            "image_id": id, "image_name": image["name"], "checksum": image["checksum"],
            "container_format": image["container_format"], "disk_format": image["disk_format"],
            "min_disk": least.to_string(), "min_ram": number("min_ram").to_string(), "size": number("size").to_string(),
        }));
    };
    Err(Error::bad_request(refusal))
}

fn delete(cloud: &mut Cloud, caller: &Caller, id: &str) -> Result {
    if !matches!(find(cloud, caller, id)?.text("status"), "available" | "error") {
        return Err(Error::bad_request(
            "Invalid volume: Volume status must be available or error or error_restoring or error_extending or \
             error_managing and must not be migrating, attached, belong to a group, have snapshots, awaiting a \
             transfer, or be disassociated from snapshots after volume transfer.",
        ));
    }
    destroy(cloud, id);
    Ok(Reply::empty(202))
}

fn metadata(cloud: &mut Cloud, request: &Request, id: &str, path: &[&str]) -> Result {
    let mut metadata = string_map(&find(cloud, &request.caller, id)?["metadata"]);
    let given = || schema::body(request, "metadata", &Metadata, 0).map(|given| string_map(&given));
    match (request.method.as_str(), path) {
        ("GET", []) => return Ok(Reply::ok(json!({"metadata": metadata}))),
        ("POST", []) => metadata.extend(given()?),
        ("PUT", []) => metadata = given()?,
        ("DELETE", [key]) => {
            let missing = || Error::not_found(format!("Volume {id} has no metadata with key {key}."));
            metadata.remove(*key).ok_or_else(missing)?;
        }
        _ => return Err(Error::no_route()),
    }
    let body = json!({"metadata": metadata});
    change(cloud, id, &body);
    Ok(if path.is_empty() { Reply::ok(body) } else { Reply::empty(200) })
}

pub(super) fn change(cloud: &mut Cloud, id: &str, fields: &Value) {
    cloud.cinder.volumes.update(id, |volume| {
        volume.merge(fields);
        volume["updated_at"] = zoneless_now().into();
    });
}

pub fn set_status(cloud: &mut Cloud, id: &str, status: &str) {
    change(cloud, id, &json!({"status": status}));
}

pub fn attach(cloud: &mut Cloud, id: &str, server: &str, host: &str, device: &str) -> Result<()> {
    match cloud.cinder.volumes.get(id).map_or("deleted", |volume| volume.text("status")) {
        "available" | "reserved" | "attaching" => {}
        "in-use" => {
            return Err(Error::conflict(format!("Resource conflict: duplicate connectors detected on volume {id}")));
        }
        status => {
            return Err(Error::bad_request(format!(
                "Volume {id} did not finish being created. Its status is {status}."
            )));
        }
    }
    let attachment = json!({
        "id": id, "volume_id": id, "attachment_id": new_id(), "server_id": server, "host_name": host,
        "device": device, "attached_at": zoneless_now(),
    });
    change(cloud, id, &json!({"status": "in-use", "attachments": [attachment]}));
    Ok(())
}

/// Ends a volume's attachment or reservation, if it has one.
pub fn release(cloud: &mut Cloud, id: &str) {
    let held = |volume: &Value| matches!(volume.text("status"), "reserved" | "attaching" | "in-use" | "detaching");
    if cloud.cinder.volumes.get(id).is_some_and(held) {
        change(cloud, id, &json!({"status": "available", "attachments": []}));
    }
}

pub fn destroy(cloud: &mut Cloud, id: &str) {
    set_status(cloud, id, "deleting");
    let id = id.to_owned();
    cloud.after(cloud.settings().transition_time, move |cloud| drop(cloud.cinder.volumes.remove(&id)));
}
