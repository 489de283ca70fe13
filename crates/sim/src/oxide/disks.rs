//! Disks.

use serde::Deserialize;
use serde_json::{Value, json};
use uuid::Uuid;

use super::error::require;
use super::request::Identity;
use super::{Error, GIB, Kind, NameOrId, Rack, Record, Request, Result};

const MOST_DISKS: usize = 12;

#[derive(Deserialize)]
pub struct DiskCreate {
    #[serde(flatten)]
    identity: Identity,
    size: u64,
    disk_backend: Backend,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Backend {
    Local,
    Distributed { disk_source: Source },
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Source {
    Blank { block_size: u64 },
    Image { image_id: String },
}

pub fn check_count(disks: usize) -> Result<()> {
    require(disks <= MOST_DISKS, format!("cannot attach more than {MOST_DISKS} disks to instance"))
}

pub fn check_deletable(disk: &Record) -> Result<()> {
    let state = &disk.view["state"]["state"];
    require(state == "detached", format!("disk cannot be deleted in state {state}"))
}

impl Rack {
    /// The checks that come before anything is made. Returns the disk's block size and image.
    pub fn check_disk(&self, project: &str, disk: &DiskCreate) -> Result<(u64, Option<String>)> {
        let unparsed = |fault: String| Error::unparsed(format!("unable to parse JSON body: disk_source: {fault}"));
        let origin = match &disk.disk_backend {
            Backend::Local => (4096, None),
            Backend::Distributed { disk_source: Source::Blank { block_size } } => match block_size {
                512 | 2048 | 4096 => (*block_size, None),
                _ => return Err(unparsed(format!("invalid block size {block_size}"))),
            },
            Backend::Distributed { disk_source: Source::Image { image_id } } => {
                let id =
                    Uuid::parse_str(image_id).map_err(|fault| unparsed(format!("UUID parsing failed: {fault}")))?;
                let image = self.by_id(Kind::Image, &id.to_string())?;
                require(image.parent.is_empty() || image.parent == project, "image does not belong to this project")?;
                let size = image.number("size");
                require(
                    size <= disk.size,
                    format!("disk size {} must be greater than or equal to image size {size}", disk.size),
                )?;
                (image.number("block_size"), Some(image.id))
            }
        };
        if !disk.size.is_multiple_of(GIB) || !(1..=1023).contains(&(disk.size / GIB)) {
            return Err(Error::bad_size("total size must be a multiple of 1 GiB, from 1 GiB to 1023 GiB"));
        }
        Ok(origin)
    }

    pub fn create_disk(&mut self, project: &str, disk: &DiskCreate) -> Result<Record> {
        let (block_size, image_id) = self.check_disk(project, disk)?;
        let view = json!({
            "size": disk.size, "block_size": block_size, "image_id": image_id, "snapshot_id": null, "read_only": false,
            "disk_type": if matches!(disk.disk_backend, Backend::Local) { "local" } else { "distributed" },
            "device_path": format!("/mnt/{}", disk.identity.name.0), "state": {"state": "detached"},
        });
        let record = self.insert(Kind::Disk, project, &disk.identity, view)?;
        if self.storage() > self.settings.quota_storage_gib.saturating_mul(GIB) {
            return Err(Error::no_capacity("Storage Limit Exceeded: Not enough storage to complete request."));
        }
        Ok(record)
    }

    pub fn storage(&self) -> u64 {
        self.all(Kind::Disk).map(|disk| disk.number("size")).sum()
    }

    pub fn disks_of(&self, instance: &str) -> impl Iterator<Item = &Record> {
        self.all(Kind::Disk).filter(move |disk| disk.view["state"]["instance"] == instance)
    }

    /// The disk that an attach or a detach names.
    pub fn disk_in(&self, instance: &Record, request: &Request) -> Result<Record> {
        #[derive(Deserialize)]
        struct DiskPath {
            disk: NameOrId,
        }
        self.within(Kind::Disk, &instance.parent, &request.json::<DiskPath>()?.disk)
    }

    pub fn attach_disk(&mut self, instance: &Record, disk: &Record) -> Result<Value> {
        if disk.view["state"]["instance"] != instance.id {
            require(
                disk.view["state"]["state"] == "detached",
                "cannot attach disk: disk is attached to another instance",
            )?;
            require(
                matches!(instance.text("run_state"), "creating" | "stopped"),
                "cannot attach disk: instance is not fully stopped",
            )?;
            check_count(self.disks_of(&instance.id).count() + 1)?;
        }
        Ok(self.set(&disk.id, "state", json!({"state": "attached", "instance": instance.id})))
    }

    pub fn detach_disk(&mut self, instance: &Record, disk: &Record) -> Result<Value> {
        if disk.view["state"]["state"] != "detached" {
            require(disk.view["state"]["instance"] == instance.id, "disk is attached to another instance")?;
            require(
                matches!(instance.text("run_state"), "stopped" | "failed"),
                "cannot detach disk: instance is not fully stopped",
            )?;
            if instance.text("boot_disk_id") == disk.id {
                return Err(Error::conflict("boot disk cannot be detached"));
            }
        }
        Ok(self.set(&disk.id, "state", json!({"state": "detached"})))
    }
}
