//! Image uploads: the engine's transfers, and the host's service that takes the bytes.

use std::time::{Duration, Instant};

use axum::response::Response;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::disks;
use super::engine::{Engine, new_id};
use super::reply::{Fault, Result, complete, created, ok, raw};
use super::request::Request;
use super::xml::Doc;

const ROOT: &str = "image_transfer";
const QCOW2_MAGIC: &[u8] = b"QFI\xfb";

pub struct Transfer {
    pub doc: Value,
    ticket: String,
    content: Vec<u8>,
    last_active: Instant,
}

impl Transfer {
    pub fn is_finished(&self) -> bool {
        self.phase().starts_with("finished")
    }

    fn phase(&self) -> &str {
        self.doc["phase"].text()
    }
}

pub fn route(engine: &mut Engine, request: &Request, method: &str, path: &[&str]) -> Result {
    match (method, path) {
        ("GET", []) => Ok(ok("image_transfers", &engine.transfers.values().map(|it| it.doc.clone()).collect())),
        ("GET", [id]) => Ok(ok(ROOT, &engine.transfers.get(*id).ok_or_else(Fault::not_found)?.doc)),
        ("POST", []) => create(engine, &request.body(ROOT)?),
        ("POST", [id, action @ ("finalize" | "cancel")]) => {
            request.body("action")?;
            end(engine, id, *action == "finalize").map_err(Fault::of_action)
        }
        _ => Err(Fault::not_found()),
    }
}

fn create(engine: &mut Engine, body: &Value) -> Result {
    let disk_id = body.get("disk").unwrap_or(&body["image"]).id();
    let disk = engine.disk(disk_id).map_err(|_| Fault::no_entity(disk_id))?.unlocked("transfer Virtual Disk")?;
    let (id, ticket) = (new_id(), new_id());
    let mut doc = json!({
        "id": id, "image": {"id": disk_id}, "phase": "initializing", "direction": "upload",
        "format": disk.doc["format"], "inactivity_timeout": 60, "timeout_policy": "legacy",
    });
    doc.merge(&body.only(&["direction", "format", "inactivity_timeout", "timeout_policy"]));
    disks::lock(engine, disk_id);
    let url = format!("{}/images/{ticket}", engine.url);
    let transfer = Transfer { doc: doc.clone(), ticket, content: Vec::new(), last_active: engine.now };
    engine.transfers.insert(id.clone(), transfer);
    engine.after(engine.settings().storage_time, move |engine| {
        if let Some(transfer) = engine.transfers.get_mut(&id).filter(|it| it.phase() == "initializing") {
            transfer.doc.merge(&json!({"phase": "transferring", "transfer_url": url, "proxy_url": url}));
            transfer.last_active = engine.now;
            watch_for_idleness(engine, id);
        }
    });
    Ok(created(ROOT, doc, false))
}

/// An idle upload is paused, with its disk still locked, unless its policy is to cancel.
fn watch_for_idleness(engine: &mut Engine, id: String) {
    let Some(transfer) = engine.transfers.get_mut(&id).filter(|it| it.phase() == "transferring") else { return };
    let Ok(seconds @ 1..) = u32::try_from(transfer.doc["inactivity_timeout"].number()) else { return };
    let left = Duration::from_secs(seconds.into()).saturating_sub(engine.now.duration_since(transfer.last_active));
    if !left.is_zero() {
        engine.after(left, move |engine| watch_for_idleness(engine, id));
    } else if transfer.doc["timeout_policy"] == "cancel" {
        end(engine, &id, false).ok();
    } else {
        transfer.doc["phase"] = "paused_system".into();
    }
}

/// Finalizes or cancels. A transfer that does not succeed costs its disk.
fn end(engine: &mut Engine, id: &str, finalize: bool) -> Result {
    let transfer = engine.transfers.get_mut(id).ok_or_else(Fault::not_found)?;
    if transfer.phase().starts_with("fin") {
        return Ok(complete());
    }
    let (content, disk_id) = (std::mem::take(&mut transfer.content), transfer.doc["image"].id().to_owned());
    let verified = transfer.doc["format"] == "raw" || content.starts_with(QCOW2_MAGIC);
    let outcome = match (finalize, verified) {
        (true, true) => "success",
        (true, false) => "failure",
        (false, _) => "cleanup",
    };
    transfer.doc["phase"] = format!("finalizing_{outcome}").into();
    if let Some(disk) = engine.disks.get_mut(&disk_id).filter(|_| outcome == "success") {
        disk.sha256 = Some(hex::encode(Sha256::digest(&content)));
        disks::work_on(engine, &disk_id, "Uploading Disk", json!({"actual_size": content.len()}));
    } else {
        disks::destroy(engine, &disk_id);
    }
    let id = id.to_owned();
    engine.after(engine.settings().storage_time, move |engine| {
        engine.transfers.entry(id).and_modify(|it| it.doc["phase"] = format!("finished_{outcome}").into());
    });
    Ok(complete())
}

pub fn image_service(engine: &mut Engine, request: &Request, ticket: &str) -> Response {
    let plain = |status, text: &str| raw(status, "text/plain", text.into());
    let live = |transfer: &&mut Transfer| transfer.ticket == ticket && transfer.phase() == "transferring";
    let Some(transfer) = engine.transfers.values_mut().find(live) else {
        return plain(403, "You are not allowed to access this resource: No such ticket");
    };
    transfer.last_active = engine.now;
    match request.parts.method.as_str() {
        "OPTIONS" => return raw(200, "application/json", json!({"features": ["flush"]}).to_string()),
        "PATCH" => return plain(200, ""),
        "PUT" if request.header("content-length").is_none() => return plain(400, "Content-Length header is required"),
        "PUT" => {}
        _ => return plain(405, "Invalid method"),
    }
    let first = |range: &str| range.strip_prefix("bytes ")?.split_once('-')?.0.parse::<usize>().ok();
    let Some(start) = request.header("content-range").map_or(Some(0), first) else {
        return plain(400, "Invalid Content-Range header");
    };
    let end = start.saturating_add(request.bytes.len());
    let size = engine.disks.get(transfer.doc["image"].id()).map_or(0, |disk| disk.doc["provisioned_size"].number());
    if end > usize::try_from(size).unwrap_or_default() {
        return plain(416, "Requested range out of allowed range");
    }
    transfer.content.resize(end.max(transfer.content.len()), 0);
    transfer.content[start..end].copy_from_slice(&request.bytes);
    plain(200, "")
}
