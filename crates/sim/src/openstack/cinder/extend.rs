//! `os-extend`, the one action on a volume.

use serde_json::json;

use super::volumes::{change, find, set_status};
use crate::openstack::nova::schema::Rule::{Integer, Object, Required};
use crate::openstack::nova::schema::{self, Rule, integer};
use crate::openstack::{Cloud, Error, Fields, Reply, Request, Result};

/// The microversion from which an attached volume can be extended.
pub const WHILE_ATTACHED: u16 = 42;
const EXTEND: Rule = Object(&[("new_size", Required(&Integer(1)))]);
const QUOTA_GIB: i64 = 100_000;
/// The most that the backend has room for.
const ROOM_GIB: i64 = 50_000;

pub fn extend(cloud: &mut Cloud, request: &Request, id: &str, version: u16) -> Result {
    let wanted = integer(&schema::body(request, "os-extend", &EXTEND, 0)?["new_size"]).unwrap_or(0);
    let volume = find(cloud, &request.caller, id)?;
    let (status, size) = (volume.text("status").to_owned(), integer(&volume["size"]).unwrap_or(0));
    if status != "available" && (status != "in-use" || version < WHILE_ATTACHED) {
        return Err(Error::bad_request(format!(
            "Invalid volume: Volume {id} status must be '{{'status': 'available'}}' to extend, currently {status}."
        )));
    }
    if wanted <= size {
        return Err(Error::bad_request(format!(
            "Invalid input received: New size for extend must be greater than current size. \
             (current: {size}, extended: {wanted})."
        )));
    }
    if wanted > QUOTA_GIB {
        let message = format!(
            "VolumeSizeExceedsAvailableQuota: Requested volume or snapshot exceeds allowed gigabytes quota. \
             Requested {}G, quota is {QUOTA_GIB}G and {size}G has been consumed.",
            wanted - size
        );
        return Err(Error::new(413, message));
    }
    set_status(cloud, id, "extending");
    // When the scheduler finds no room, the volume goes back to how it was, with no sign of an error.
    let (id, size) = (id.to_owned(), if wanted > ROOM_GIB { size } else { wanted });
    cloud.after(cloud.settings().transition_time, move |cloud| {
        change(cloud, &id, &json!({"status": status, "size": size}));
    });
    Ok(Reply::empty(202))
}
