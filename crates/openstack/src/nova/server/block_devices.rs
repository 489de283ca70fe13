//! `blockDevices` and `bootVolume` as Nova's `block_device_mapping_v2`.
//!
//! The rules refuse what Nova always refuses, and what it accepts and then leaves broken: a volume mapped
//! to `local` stays reserved for good, and a volume mapped twice fails the build.

use schemars::Schema;
use schemars::transform::Transform;

use super::spec::Spec;
use crate::framework::prelude::*;

one_of!(SourceType: "volume image blank");
one_of!(DestinationType: "volume local");
one_of!(DiskBus: "fdc ide sata scsi usb virtio xen lxc uml");
one_of!(DeviceType: "cdrom disk floppy fs lun");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(
    transform = Rule(
        "(self.sourceType == 'volume') == has(self.volumeRef)",
        "volumeRef is required when sourceType is volume, and not allowed otherwise"
    ),
    transform = Rule(
        "(self.sourceType == 'image') == has(self.imageRef)",
        "imageRef is required when sourceType is image, and not allowed otherwise"
    ),
    transform = Rule(
        "self.sourceType == 'volume' || has(self.volumeSizeGiB) || (has(self.destinationType) && self.destinationType == 'local')",
        "volumeSizeGiB is required for a new volume"
    ),
    transform = Rule(
        "self.sourceType != 'volume' || !has(self.destinationType) || self.destinationType == 'volume'",
        "destinationType has to be volume when sourceType is volume"
    ),
    transform = Rule(
        "!has(self.volumeType) || (self.sourceType != 'volume' && (!has(self.destinationType) || self.destinationType == 'volume'))",
        "volumeType is allowed only for a new volume"
    )
)]
pub(super) struct BlockDevice {
    /// What the disk starts as: an existing Volume, a copy of an Image, or nothing.
    source_type: SourceType,
    /// The Volume, when `sourceType` is `volume`.
    pub volume_ref: Option<Ref>,
    /// The Image, when `sourceType` is `image`.
    pub image_ref: Option<Ref>,
    /// The place in the boot order, from 0 and without gaps. Absent or -1 means not bootable.
    #[schemars(range(min = -1))]
    boot_index: Option<i32>,
    /// The size of a new disk.
    #[serde(rename = "volumeSizeGiB")]
    #[schemars(range(min = 1))]
    volume_size_gib: Option<i32>,
    /// Whether the disk is a Cinder volume, as it is when unset, or on the hypervisor.
    destination_type: Option<DestinationType>,
    /// Whether the volume is destroyed with the server. False when unset.
    delete_on_termination: Option<bool>,
    /// The bus that the guest sees the disk on.
    disk_bus: Option<DiskBus>,
    /// The kind of device that the guest sees.
    device_type: Option<DeviceType>,
    /// The name in Cinder of a new volume's type.
    volume_type: Option<Text>,
    /// A tag for the device in the server's metadata.
    #[schemars(length(min = 1, max = 60), pattern(r"^[^,/]*$"))]
    tag: Option<String>,
}

/// The rules that span the devices and the rest of the spec.
pub(super) fn rules(spec: &mut Schema) {
    for mut rule in [
        Rule(
            "has(self.blockDevices) == has(oldSelf.blockDevices)",
            "blockDevices is immutable, and cannot be added or dropped",
        ),
        Rule(
            "has(self.imageRef) || has(self.bootVolume) || \
             (has(self.blockDevices) && self.blockDevices.exists(d, has(d.bootIndex) && d.bootIndex == 0))",
            "either imageRef or bootVolume must be specified, or an entry of blockDevices with bootIndex 0",
        ),
        Rule(
            "!has(self.blockDevices) || self.blockDevices.all(d, !has(d.bootIndex) || d.bootIndex < 0 || \
             (self.blockDevices.exists_one(e, has(e.bootIndex) && e.bootIndex == d.bootIndex) && \
             (d.bootIndex > 0 || !has(self.bootVolume))))",
            "two blockDevices cannot have the same bootIndex, and bootVolume counts as bootIndex 0",
        ),
        Rule(
            "!has(self.blockDevices) || self.blockDevices.all(d, !has(d.bootIndex) || d.bootIndex <= 1 || \
             self.blockDevices.exists(e, has(e.bootIndex) && e.bootIndex == d.bootIndex - 1))",
            "the bootIndex values of blockDevices cannot have gaps",
        ),
        Rule(
            "!has(self.blockDevices) || self.blockDevices.all(d, !has(d.imageRef) || !has(d.destinationType) || \
             d.destinationType != 'local' || \
             (has(self.imageRef) && self.imageRef == d.imageRef && has(d.bootIndex) && d.bootIndex == 0))",
            "in blockDevices, an image can have destinationType local only at bootIndex 0 and as the server's imageRef",
        ),
        Rule(
            "!has(self.blockDevices) || self.blockDevices.all(d, !has(d.volumeRef) || \
             (self.blockDevices.exists_one(e, has(e.volumeRef) && e.volumeRef == d.volumeRef) && \
             (!has(self.bootVolume) || self.bootVolume.volumeRef != d.volumeRef)))",
            "a volumeRef can appear only once in blockDevices and bootVolume",
        ),
    ] {
        rule.transform(spec);
    }
}

pub(super) fn mappings(want: &Want<'_, Spec>) -> Result<Vec<Value>, Halt> {
    let spec = want.spec;
    let mut mappings = Vec::new();
    if let Some(boot) = &spec.boot_volume {
        mappings.push(json!({
            "source_type": "volume",
            "destination_type": "volume",
            "uuid": want.inputs.id(VOLUME, &boot.volume_ref)?,
            "boot_index": 0,
            "delete_on_termination": false,
            "tag": boot.tag.as_deref().filter(|tag| !tag.is_empty()),
        }));
    } else if !spec.block_devices.is_empty() && spec.block_devices.iter().all(|device| device.boot_index != Some(0)) {
        // Beside other mappings, Nova wants the image's own place in the boot order spelled out.
        let image = want.id(IMAGE, spec.image_ref.as_ref())?;
        mappings.push(json!({
            "source_type": "image",
            "destination_type": "local",
            "uuid": image,
            "boot_index": 0,
            "delete_on_termination": true,
        }));
    }
    for device in &spec.block_devices {
        mappings.push(json!({
            "source_type": device.source_type,
            // Nova has no default, and without one makes no disk.
            "destination_type": device.destination_type.as_deref().unwrap_or("volume"),
            "uuid": want.id(VOLUME, device.volume_ref.as_ref())?.or(want.id(IMAGE, device.image_ref.as_ref())?),
            "boot_index": device.boot_index.unwrap_or(-1),
            "volume_size": device.volume_size_gib,
            "delete_on_termination": device.delete_on_termination.unwrap_or(false),
            "disk_bus": device.disk_bus,
            "device_type": device.device_type,
            "volume_type": device.volume_type,
            "tag": device.tag,
        }));
    }
    Ok(mappings)
}
