//! Uploads, and what Glance learns from an image's bytes.

use md5::Md5;
use serde_json::{Value, json};
use sha2::{Digest, Sha512};

use super::{change, require_media_type};
use crate::openstack::{Cloud, Error, Fields, Reply, Request, Result};

/// The formats that Glance can recognise, each with the offset and the bytes that give it away.
const SIGNATURES: [(&str, usize, &[u8]); 6] = [
    ("qcow2", 0, b"QFI\xfb"),
    ("vmdk", 0, b"KDMV"),
    ("vhd", 0, b"conectix"),
    ("vhdx", 0, b"vhdxfile"),
    ("vdi", 0x40, b"\x7f\x10\xda\xbe"),
    ("iso", 0x8001, b"CD001"),
];
const HEAD: usize = 0x8010;

#[derive(Default)]
pub struct Content {
    head: Vec<u8>,
    size: usize,
    md5: Md5,
    sha512: Sha512,
}

impl Content {
    pub fn of(bytes: &[u8]) -> Self {
        let mut content = Self::default();
        content.add(bytes);
        content
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.head.extend(bytes.iter().take(HEAD - self.head.len()));
        self.size += bytes.len();
        self.md5.update(bytes);
        self.sha512.update(bytes);
    }

    /// The properties of an active image with this content. Anything passes for raw.
    pub fn describe(self, disk_format: &str) -> Result<Value> {
        let signed = SIGNATURES.iter().find(|(_, at, magic)| self.head.get(*at..at + magic.len()) == Some(magic));
        let found = signed.map_or("raw", |(format, ..)| format);
        let recognisable = SIGNATURES.iter().any(|(format, ..)| *format == disk_format);
        if found != disk_format && disk_format != "raw" && (recognisable || found != "raw") {
            return Err(Error::new(415, format!("Image disk_format {disk_format} does not match stream data {found}")));
        }
        let virtual_size = match disk_format {
            "qcow2" => json!(self.head.get(24..).and_then(<[u8]>::first_chunk).copied().map(u64::from_be_bytes)),
            _ => json!(self.size),
        };
        Ok(json!({
            "status": "active", "size": self.size, "virtual_size": virtual_size, "stores": "file",
            "checksum": hex::encode(self.md5.finalize()),
            "os_hash_algo": "sha512", "os_hash_value": hex::encode(self.sha512.finalize()),
        }))
    }
}

pub fn require_formats(image: &Value, status: u16) -> Result<()> {
    if image["disk_format"].is_null() || image["container_format"].is_null() {
        return Err(Error::new(status, "Properties disk_format, container_format must be set prior to saving data."));
    }
    Ok(())
}

/// An upload whose connection breaks never gets here, so its image stays `queued`, where Glance too leaves it.
pub fn upload(cloud: &mut Cloud, request: &Request, image: &Value) -> Result {
    require_media_type(request, "application/octet-stream")?;
    let (id, status, size) = (image.text("id").to_owned(), image.text("status"), request.body.len());
    if status != "queued" {
        return Err(Error::conflict(format!("Image status transition from {status} to saving is not allowed")));
    }
    require_formats(image, 400)?;
    if cloud.glance.spoiled.contains(&id) {
        return Err(Error::new(
            500,
            "The server has either erred or is incapable of performing the requested operation.",
        ));
    }
    if let Some(expected) = request.header("x-openstack-image-size").filter(|expected| expected.parse() != Ok(size)) {
        return Err(Error::bad_request(format!("Size mismatch: expected {expected} bytes, got {size} bytes")));
    }
    let stored = Content::of(&request.body).describe(image.text("disk_format")).inspect_err(|_| {
        cloud.glance.spoiled.insert(id.clone());
    })?;
    change(cloud, &id, &json!({"status": "saving"}));
    cloud.after(cloud.settings().image_time, move |cloud| change(cloud, &id, &stored));
    Ok(Reply::empty(204))
}
