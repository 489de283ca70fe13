//! `os-volume_attachments`.

use serde_json::{Value, json};

use super::Call;
use super::block_devices::{Mapping, free_device, require_available};
use super::schema::Rule::{self, Boolean, Nullable, Object, Required, Since, Tag, Uuid, Word};
use super::schema::boolean;
use super::server::Server;
use crate::openstack::{Cloud, Error, Fields, Reply, Result, cinder};

const ATTACHMENT: Rule = Object(&[
    ("volumeId", Required(&Uuid)),
    ("device", Nullable(&Word("/"))),
    ("tag", Since(49, &Tag)),
    ("delete_on_termination", Since(79, &Boolean)),
]);

pub(super) fn route(cloud: &mut Cloud, call: Call, id: &str, path: &[&str]) -> Result {
    match (call.request.method.as_str(), path) {
        ("GET", []) => {
            let views = cloud.nova.servers.get(id)?.volumes().map(|(_, mapping)| view(call, id, mapping));
            Ok(Reply::ok(json!({"volumeAttachments": views.collect::<Value>()})))
        }
        ("GET", [volume]) => show(cloud, call, id, volume),
        ("POST", []) => attach(cloud, call, id),
        ("DELETE", [volume]) => detach(cloud, call, id, volume),
        _ => Err(Error::no_route()),
    }
}

fn view(call: Call, server: &str, mapping: &Mapping) -> Value {
    let view = json!({
        "id": mapping.volume_id, "volumeId": mapping.volume_id, "serverId": server, "device": mapping.device,
        "tag": mapping.tag, "delete_on_termination": mapping.delete_on_termination,
    });
    call.trim(view, &[(70, "tag"), (79, "delete_on_termination")])
}

fn mapping_of<'a>(server: &'a Server, volume: &str) -> Result<&'a Mapping> {
    let found = server.volumes().find(|(id, _)| *id == volume).map(|(_, mapping)| mapping);
    found.ok_or_else(|| Error::not_found(format!("Instance {} is not attached to volume {volume}", server.id)))
}

fn show(cloud: &Cloud, call: Call, id: &str, volume: &str) -> Result {
    let mapping = mapping_of(cloud.nova.servers.get(id)?, volume)?;
    Ok(Reply::ok(json!({"volumeAttachment": view(call, id, mapping)})))
}

fn attach(cloud: &mut Cloud, call: Call, id: &str) -> Result {
    let body = call.body("volumeAttachment", &ATTACHMENT)?;
    let volume_id = body.text("volumeId").to_owned();
    let server = cloud.nova.servers.get(id)?;
    server.require_built("attach_volume")?;
    let volume = cinder::find(cloud, &call.request.caller, &volume_id)?;
    let holder = volume["attachments"][0]["server_id"].as_str().or(mapping_of(server, &volume_id).ok().map(|_| id));
    if let Some(holder) = holder {
        let message = format!("Invalid volume: volume {volume_id} is already attached to instances: {holder}");
        return Err(Error::bad_request(message));
    }
    require_available(volume)?;
    // Like libvirt, this ignores the device name that was asked for.
    let (device, host) = (free_device(&server.mappings)?, server.host.unwrap_or_default());
    cloud.nova.servers.edit(id)?.mappings.push(Mapping {
        volume_id: Some(volume_id.clone()),
        to_volume: true,
        device: device.clone(),
        tag: body["tag"].as_str().map(String::from),
        delete_on_termination: boolean(&body["delete_on_termination"]).unwrap_or(false),
        ..Mapping::default()
    });
    cinder::set_status(cloud, &volume_id, "attaching");
    let (reply, id) = (show(cloud, call, id, &volume_id), id.to_owned());
    cloud.after(cloud.settings().transition_time, move |cloud| {
        if cloud.nova.servers.get(&id).is_ok() && cinder::attach(cloud, &volume_id, &id, host, &device).is_err() {
            forget(cloud, &id, &volume_id);
        }
    });
    reply
}

fn detach(cloud: &mut Cloud, call: Call, id: &str, volume_id: &str) -> Result {
    let volume = cinder::find(cloud, &call.request.caller, volume_id)?;
    let server = cloud.nova.servers.get(id)?;
    if mapping_of(server, volume_id)?.is_root {
        return Err(Error::bad_request("Cannot detach a root device volume"));
    }
    server.require_built("detach_volume")?;
    if volume["status"] != "in-use" {
        return Err(Error::bad_request(
            "Invalid volume: Invalid input received: Invalid volume: Unable to detach volume. \
             Volume status must be 'in-use' and attach_status must be 'attached' to detach. (HTTP 400)",
        ));
    }
    cinder::set_status(cloud, volume_id, "detaching");
    let (id, volume_id) = (id.to_owned(), volume_id.to_owned());
    cloud.after(cloud.settings().transition_time, move |cloud| {
        if cloud.nova.servers.get(&id).is_ok() {
            forget(cloud, &id, &volume_id);
            cinder::release(cloud, &volume_id);
        }
    });
    Ok(Reply::empty(202))
}

fn forget(cloud: &mut Cloud, id: &str, volume_id: &str) {
    if let Ok(server) = cloud.nova.servers.edit(id) {
        server.mappings.retain(|mapping| mapping.volume_id.as_deref() != Some(volume_id));
    }
}
