//! Changes to a server's name, tags, metadata and power.

use serde_json::json;

use super::create::{TAGS, check_metadata_quota};
use super::schema::Rule::{self, Metadata, Name, Object, Since, Tag};
use super::schema::{OPTIONAL_TEXT, TEXT, string_map, strings};
use super::server::{self, State};
use super::{Call, resize, view};
use crate::openstack::{Cloud, Error, Fields, Reply, Result};

const UPDATE: Rule =
    Object(&[("name", Name), ("description", Since(19, &OPTIONAL_TEXT)), ("accessIPv4", TEXT), ("accessIPv6", TEXT)]);

pub(super) fn update(cloud: &mut Cloud, call: Call, id: &str) -> Result {
    let change = call.body("server", &UPDATE)?;
    cloud.nova.servers.edit(id)?.asked.merge(&change);
    if let Some(name) = change["name"].as_str() {
        cloud.nova.servers.rename(id, name);
    }
    view::show(cloud, call, id)
}

pub(super) fn tags(cloud: &mut Cloud, call: Call, id: &str, path: &[&str]) -> Result {
    let server = cloud.nova.servers.get(id)?;
    let mut tags = server.tags.clone();
    let reply = match (call.request.method.as_str(), path) {
        // The server is in no cell yet.
        ("GET", []) if server.task == Some("scheduling") => return Err(server::not_found(id)),
        ("GET", []) => return Ok(Reply::ok(json!({"tags": tags}))),
        ("PUT", []) => {
            tags = strings(&call.body("tags", &TAGS)?).into_iter().collect();
            Reply::ok(json!({"tags": tags}))
        }
        ("PUT", [tag]) => {
            Tag.check("tag", &(*tag).into(), call.version)?;
            let added = tags.insert((*tag).into());
            TAGS.check("tags", &json!(tags), call.version)?;
            Reply::empty(if added { 201 } else { 204 })
        }
        ("DELETE", []) => {
            tags.clear();
            Reply::empty(204)
        }
        ("DELETE", [tag]) => {
            tags.take(*tag).ok_or_else(|| Error::not_found(format!("Instance {id} has no tag '{tag}'")))?;
            Reply::empty(204)
        }
        _ => return Err(Error::no_route()),
    };
    if matches!(server.state, State::Building | State::Error | State::Resized) {
        server.require_built("update tags")?;
    }
    cloud.nova.servers.edit(id)?.tags = tags;
    Ok(reply)
}

pub(super) fn metadata(cloud: &mut Cloud, call: Call, id: &str, path: &[&str]) -> Result {
    let server = cloud.nova.servers.get(id)?;
    let mut metadata = server.metadata.clone();
    let reply = match (call.request.method.as_str(), path) {
        ("GET", []) => return Ok(Reply::ok(json!({"metadata": metadata}))),
        (method @ ("PUT" | "POST"), []) => {
            if method == "PUT" {
                metadata.clear();
            }
            metadata.extend(string_map(&call.body("metadata", &Metadata)?));
            Reply::ok(json!({"metadata": metadata}))
        }
        ("DELETE", [key]) => {
            metadata.remove(*key).ok_or_else(|| Error::not_found("Metadata item was not found"))?;
            Reply::empty(204)
        }
        _ => return Err(Error::no_route()),
    };
    server.require_built("update metadata")?;
    check_metadata_quota(metadata.len())?;
    cloud.nova.servers.edit(id)?.metadata = metadata;
    Ok(reply)
}

pub(super) fn act(cloud: &mut Cloud, call: Call, id: &str) -> Result {
    let body = call.request.json()?;
    let action = body.as_object().and_then(|body| body.keys().next()).map_or("", String::as_str);
    let (verb, from, task, to) = match action {
        "resize" => return resize::begin(cloud, call, id),
        "confirmResize" | "revertResize" => return resize::end(cloud, call, id, action),
        "os-stop" => ("stop", State::Active, "powering-off", State::Stopped),
        "os-start" => ("start", State::Stopped, "powering-on", State::Active),
        _ => return Err(Error::bad_request(format!("There is no such action: {action}"))),
    };
    cloud.nova.servers.get(id)?.require(verb, &[from])?;
    cloud.nova.servers.edit(id)?.task = Some(task);
    let id = id.to_owned();
    cloud.after(cloud.settings().transition_time, move |cloud| {
        if let Some(server) = cloud.nova.servers.edit(&id).ok().filter(|server| !server.is_deleting()) {
            (server.state, server.task) = (to, None);
        }
    });
    Ok(Reply::empty(202))
}
