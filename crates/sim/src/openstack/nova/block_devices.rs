//! `block_device_mapping_v2`, and everything in it that Nova refuses.

use serde_json::Value;

use super::flavors::EPHEMERAL;
use super::schema::Rule::{self, Boolean, Integer, Nullable, Object, OneOf, Since, Tag, Word};
use super::schema::{OPTIONAL_TEXT, TEXT, boolean, integer};
use super::server::Server;
use crate::openstack::{Caller, Cloud, Error, Fields, Result, cinder, glance};

pub const MAPPING: Rule = Object(&[
    ("source_type", OneOf(&["volume", "image", "blank"])),
    ("destination_type", OneOf(&["local", "volume"])),
    ("uuid", Word("._-")),
    ("boot_index", Nullable(&Integer(i64::MIN))),
    ("volume_size", Integer(1)),
    ("volume_type", Since(67, &OPTIONAL_TEXT)),
    ("delete_on_termination", Boolean),
    ("device_name", Word("._/-")),
    ("device_type", TEXT),
    ("disk_bus", TEXT),
    ("guest_format", TEXT),
    ("tag", Since(42, &Tag)),
]);

const BUSES: [&str; 10] = ["", "fdc", "ide", "sata", "scsi", "usb", "virtio", "xen", "lxc", "uml"];
const DEVICE_TYPES: [&str; 6] = ["", "cdrom", "disk", "floppy", "fs", "lun"];

#[derive(Clone, Default)]
pub struct Mapping {
    /// Missing for a local disk, and for a new volume until its host has created it.
    pub volume_id: Option<String>,
    pub image_id: Option<String>,
    /// Nova has no default for the destination: without one, a volume is reserved and never attached.
    pub to_volume: bool,
    pub is_root: bool,
    pub size: Option<i64>,
    pub volume_type: Option<String>,
    pub delete_on_termination: bool,
    pub device: String,
    pub tag: Option<String>,
}

impl Server {
    /// The volumes that Nova lists, with their IDs.
    pub fn volumes(&self) -> impl Iterator<Item = (&str, &Mapping)> {
        let known = self.mappings.iter().filter(|_| self.task != Some("scheduling"));
        known.filter_map(|mapping| Some((mapping.volume_id.as_deref()?, mapping)))
    }
}

/// The first name after the root's that no mapping has.
pub fn free_device(mappings: &[Mapping]) -> Result<String> {
    let mut names = ('b'..='z').map(|letter| format!("/dev/vd{letter}"));
    let free = names.find(|name| mappings.iter().all(|mapping| mapping.device != *name));
    free.ok_or_else(|| Error::forbidden("The maximum allowed number of disk devices (26) has been exceeded."))
}

fn invalid(why: &str) -> Error {
    Error::bad_request(format!("Block Device Mapping is Invalid: {why}"))
}

/// Checks the mappings of a server to be created.
pub fn parse(cloud: &Cloud, caller: &Caller, server: &Value, flavor: &Value) -> Result<Vec<Mapping>> {
    let (asked, has_image) = (server.list("block_device_mapping_v2"), !server.text("imageRef").is_empty());
    if asked.is_empty() {
        return if has_image { Ok(Vec::new()) } else { Err(Error::bad_request("Missing imageRef attribute")) };
    }
    asked.iter().try_for_each(|device| check_format(device, has_image))?;
    // The top-level image does not count as index 0.
    let mut order: Vec<_> = asked.iter().filter_map(boot_index).collect();
    order.sort_unstable();
    if order.is_empty() || order.iter().zip(0..).any(|(index, place)| *index != place) {
        return Err(invalid("Boot sequence for the instance and image/block device mapping combination is not valid."));
    }
    check_local_space(asked, flavor)?;
    let mut mappings = Vec::new();
    for device in asked {
        let text = |field| device[field].as_str().filter(|text| !text.is_empty()).map(String::from);
        let source = |kind| text("uuid").filter(|_| device["source_type"] == kind);
        let is_root = boot_index(device) == Some(0);
        let mapping = Mapping {
            volume_id: source("volume"),
            image_id: source("image"),
            to_volume: device["destination_type"] == "volume",
            is_root,
            size: integer(&device["volume_size"]),
            volume_type: text("volume_type"),
            delete_on_termination: boolean(&device["delete_on_termination"]).unwrap_or(false),
            device: if is_root { "/dev/vda".into() } else { free_device(&mappings)? },
            tag: text("tag"),
        };
        check_source(cloud, caller, &mapping, has_image)?;
        mappings.push(mapping);
    }
    Ok(mappings)
}

fn boot_index(device: &Value) -> Option<i64> {
    integer(&device["boot_index"]).filter(|index| *index >= 0)
}

fn check_format(device: &Value, has_image: bool) -> Result<()> {
    let (has_uuid, has_type) = (device.get("uuid").is_some(), !device.text("volume_type").is_empty());
    let is_top_image = has_image && boot_index(device) == Some(0);
    Err(match (device.text("source_type"), device.text("destination_type")) {
        ("", _) => invalid("Some required fields are missing"),
        ("blank", _) if has_uuid => invalid("Invalid device UUID."),
        ("volume" | "image", _) if !has_uuid => invalid("Missing device UUID."),
        ("image", "local") if !is_top_image => invalid("Mapping image to local is not supported."),
        (_, "local") if has_type => invalid("Specifying a volume_type with destination_type=local is not supported."),
        ("volume", _) if has_type => invalid("Specifying volume type to existing volume is not supported."),
        ("image", "volume") if device["volume_size"].is_null() => {
            Error::bad_request("Images with destination_type 'volume' need to have a non-zero size specified")
        }
        ("blank", "volume") if device["volume_size"].is_null() => {
            Error::bad_request("Blank volumes (source: 'blank', dest: 'volume') need to have non-zero size")
        }
        _ if !DEVICE_TYPES.contains(&device.text("device_type")) => {
            Error::new(500, "Unexpected API Error. Please contact the administrator\n<class 'ValueError'>")
        }
        _ if !BUSES.contains(&device.text("disk_bus")) => Error::bad_request("Block Device Mapping is Invalid."),
        _ => return Ok(()),
    })
}

fn check_local_space(asked: &[Value], flavor: &Value) -> Result<()> {
    let local = asked.iter().filter(|device| device["source_type"] == "blank" && device["destination_type"] == "local");
    let (swap, ephemeral): (Vec<_>, Vec<_>) = local.partition(|device| device["guest_format"] == "swap");
    let fits = |devices: &[&Value], field: &str| {
        let room = integer(&flavor[field]).unwrap_or(0);
        devices.iter().map(|device| integer(&device["volume_size"]).unwrap_or(room)).sum::<i64>() <= room
    };
    if !fits(&ephemeral, EPHEMERAL) {
        Err(Error::bad_request(
            "Ephemeral disks requested are larger than the instance type allows. If no size is given in one block \
             device mapping, flavor ephemeral size will be used.",
        ))
    } else if swap.len() > 1 {
        Err(invalid("More than one swap drive requested."))
    } else if !fits(&swap, "swap") {
        Err(Error::bad_request("Swap drive requested is larger than instance type allows."))
    } else {
        Ok(())
    }
}

fn check_source(cloud: &Cloud, caller: &Caller, mapping: &Mapping, has_image: bool) -> Result<()> {
    if let Some(name) = mapping.volume_type.as_ref().filter(|name| cinder::find_type(cloud, caller, name).is_err()) {
        return Err(Error::bad_request(format!("Volume type {name} could not be found.")));
    }
    if let Some(id) = &mapping.image_id {
        glance::find(cloud, caller, id).map_err(|_| invalid(&format!("failed to get image {id}.")))?;
    }
    if let Some(id) = &mapping.volume_id {
        let volume = cinder::find(cloud, caller, id).map_err(|_| invalid(&format!("failed to get volume {id}.")))?;
        if mapping.is_root && !has_image && volume["bootable"] != "true" {
            return Err(Error::bad_request(format!("Block Device {id} is not bootable.")));
        }
        require_available(volume)?;
    }
    Ok(())
}

pub fn require_available(volume: &Value) -> Result<()> {
    match volume.text("status") {
        "available" => Ok(()),
        status => Err(Error::bad_request(format!(
            "Invalid volume: Invalid input received: Invalid volume: Volume {} status must be available or \
             downloading to reserve, but the current status is {status}. (HTTP 400)",
            volume.text("id")
        ))),
    }
}
