//! Glance. It keeps an image's size and hashes, and not its bytes.

mod content;
mod images;
mod import;
mod list;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use axum::http::Method;
use serde_json::{Value, json};

use super::{Caller, Cloud, Dump, Error, Fields, Reply, Request, Result, Table, now};

pub struct Glance {
    images: Table,
    /// The IDs of deleted images, which can never be used again.
    deleted: HashSet<String>,
    /// Images whose refused content is still in the store, where it breaks the next upload.
    spoiled: HashSet<String>,
}

impl Default for Glance {
    fn default() -> Self {
        Self { images: Table::indexed(&["name", "tags"]), deleted: HashSet::new(), spoiled: HashSet::new() }
    }
}

pub fn seed(cloud: &mut Cloud) -> Result<()> {
    let body = json!({"name": "blank", "visibility": "public", "disk_format": "raw", "container_format": "bare"});
    let image = handle(cloud, &Request::internal(&cloud.keystone.admin(), Method::POST, "v2/images", &body))?.body;
    let stored = content::Content::of(&vec![0; 1 << 20]).describe("raw")?;
    change(cloud, image.text("id"), &stored);
    Ok(())
}

pub fn handle(cloud: &mut Cloud, request: &Request) -> Result {
    match (request.method.as_str(), request.path().as_slice()) {
        ("GET", []) => Ok(Reply::json(300, discovery(cloud))),
        ("GET", ["versions"]) => Ok(Reply::ok(discovery(cloud))),
        ("GET", ["v2", "info", "import"]) => {
            let methods =
                json!({"description": "Import methods available.", "type": "array", "value": [import::METHOD]});
            Ok(Reply::ok(json!({"import-methods": methods})))
        }
        ("GET", ["v2", "images"]) => list::list(cloud, request),
        ("POST", ["v2", "images"]) => images::create(cloud, request),
        ("GET", ["v2", "images", id]) => Ok(Reply::ok(find(cloud, &request.caller, id)?.clone())),
        (method, ["v2", "images", id, rest @ ..]) => {
            let image = find(cloud, &request.caller, id)?.clone();
            let action = if method == "DELETE" { "delete_image" } else { "modify_image" };
            authorize(request.caller.owns(image.text("owner")) && request.caller.has_role("member"), action)?;
            match (method, rest) {
                ("PATCH", []) => images::patch(cloud, request, image),
                ("DELETE", []) => images::delete(cloud, &image),
                ("PUT" | "DELETE", ["tags", tag]) => images::tag(cloud, &image, tag, method == "PUT"),
                ("PUT", ["file"]) => content::upload(cloud, request, &image),
                ("POST", ["import"]) => import::start(cloud, request, &image),
                _ => Err(Error::no_route()),
            }
        }
        _ => Err(Error::no_route()),
    }
}

pub fn find<'a>(cloud: &'a Cloud, caller: &Caller, id: &str) -> Result<&'a Value> {
    let visible = cloud.glance.images.get(id).filter(|image| is_visible(caller, image));
    visible.ok_or_else(|| Error::not_found(format!("No image found with ID {id}")))
}

fn is_visible(caller: &Caller, image: &Value) -> bool {
    caller.owns(image.text("owner")) || matches!(image.text("visibility"), "public" | "community")
}

fn authorize(allowed: bool, action: &str) -> Result<()> {
    if allowed { Ok(()) } else { Err(Error::forbidden(format!("You are not authorized to complete {action} action."))) }
}

fn require_media_type(request: &Request, wanted: &str) -> Result<()> {
    match request.header("content-type").and_then(|value| value.split(';').next()).unwrap_or_default() {
        given if given == wanted => Ok(()),
        given => Err(Error::new(415, format!("The request media type {given} is not supported by this server."))),
    }
}

fn change(cloud: &mut Cloud, id: &str, fields: &Value) {
    cloud.glance.images.update(id, |image| {
        image.merge(fields);
        image["updated_at"] = now().into();
    });
}

fn discovery(cloud: &Cloud) -> Value {
    let links = json!([{"rel": "self", "href": format!("{}/image/v2/", cloud.url)}]);
    let status = |minor| if minor == 18 { "CURRENT" } else { "SUPPORTED" };
    let versions =
        (0..=18).rev().map(|minor| json!({"id": format!("v2.{minor}"), "status": status(minor), "links": links}));
    json!({"versions": versions.collect::<Value>()})
}

pub fn render_error(error: &Error) -> Reply {
    let (message, code) =
        (format!("{}<br /><br />\n\n\n", error.message), format!("{} {}", error.status, error.title()));
    Reply::json(error.status, json!({"message": message, "code": code, "title": error.title()}))
}

pub fn dump(cloud: &Cloud, dump: &mut Dump) {
    dump.insert("images".into(), cloud.glance.images.dump());
}
