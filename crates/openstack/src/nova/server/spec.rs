use super::block_devices::BlockDevice;
use super::hints::SchedulerHints;
use crate::framework::prelude::*;

pub(super) type ServerTags = Tags<50, 80>;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(
    transform = super::block_devices::rules,
    transform = ImmutableUnless("flavorRef", "allowFlavorChange"),
    transform = Rule("!has(self.imageRef) || !has(self.bootVolume)", "imageRef and bootVolume are mutually exclusive"),
    transform = Rule(
        "!has(self.serverGroupRef) || !has(self.schedulerHints) || !has(self.schedulerHints.serverGroupRef) || \
         self.serverGroupRef == self.schedulerHints.serverGroupRef",
        "serverGroupRef and schedulerHints.serverGroupRef cannot name different groups"
    )
)]
pub(crate) struct Spec {
    pub name: Option<Name>,
    #[serde(default)]
    pub tags: ServerTags,
    /// The Flavor that sets the server's size. Immutable without `allowFlavorChange`.
    pub flavor_ref: Ref,
    /// Lets `flavorRef` change, and keeps the server at that flavor. A resize restarts the server.
    pub allow_flavor_change: Option<bool>,
    /// An Image to boot from local disk.
    #[schemars(transform = immutable)]
    pub image_ref: Option<Ref>,
    /// An existing Volume to boot from. It is kept when the server is deleted.
    #[schemars(transform = immutable)]
    pub(super) boot_volume: Option<BootVolume>,
    /// The disks that the server is created with. They cannot be changed, added or dropped later.
    #[serde(default)]
    #[schemars(length(max = 64), transform = immutable)]
    pub(super) block_devices: Vec<BlockDevice>,
    /// Volumes to attach once the server runs. Dropping one detaches it, if this list attached it.
    #[serde(default)]
    #[schemars(length(max = 64))]
    pub(super) volumes: Vec<VolumeAttachment>,
    /// The server's Ports, in order. Dropping one detaches it, if this list attached it.
    #[schemars(length(max = 64))]
    pub(super) ports: Vec<PortAttachment>,
    /// A KeyPair whose public key the server gets.
    #[schemars(transform = immutable)]
    pub keypair_ref: Option<Ref>,
    /// Data for cloud-init or the like.
    #[schemars(transform = immutable)]
    pub(super) user_data: Option<UserData>,
    /// Whether metadata is also offered on a disk.
    #[schemars(transform = immutable)]
    pub config_drive: Option<bool>,
    /// The complete set of metadata.
    #[serde(default)]
    #[schemars(length(max = 128))]
    pub(super) metadata: Vec<Metadata>,
    /// The availability zone to create the server in.
    #[schemars(length(max = 255), transform = immutable)]
    pub availability_zone: Option<String>,
    /// The same as `schedulerHints.serverGroupRef`.
    #[schemars(transform = immutable)]
    server_group_ref: Option<Ref>,
    /// Where the server should be placed.
    #[schemars(transform = immutable)]
    pub(super) scheduler_hints: Option<SchedulerHints>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct BootVolume {
    /// A bootable Volume.
    pub volume_ref: Ref,
    /// A tag for the device in the server's metadata.
    #[schemars(length(max = 255))]
    pub tag: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("minProperties" = 1))]
pub(super) struct VolumeAttachment {
    pub volume_ref: Ref,
    /// Accepted and not sent, since hypervisors choose the device themselves.
    #[schemars(length(max = 255))]
    #[expect(dead_code, reason = "in ORC's schema, and ignored there too")]
    device: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("minProperties" = 1, "maxProperties" = 1))]
pub(super) struct PortAttachment {
    pub port_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("minProperties" = 1, "maxProperties" = 1))]
pub(super) struct UserData {
    /// A Secret with the data under the key `value`.
    pub secret_ref: Option<Ref>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(super) struct Metadata {
    pub key: Text,
    pub value: Text,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Filter {
    pub name: Option<Name>,
    #[schemars(length(max = 255))]
    pub availability_zone: Option<String>,
    #[serde(flatten)]
    pub tags: TagFilter<50, 80>,
}

impl Spec {
    pub fn server_group(&self) -> Option<&Ref> {
        self.scheduler_hints
            .as_ref()
            .and_then(|hints| hints.server_group_ref.as_ref())
            .or(self.server_group_ref.as_ref())
    }

    pub fn port_refs(&self) -> impl Iterator<Item = &Ref> {
        self.ports.iter().flat_map(|port| &port.port_ref)
    }

    /// The Volumes that the server is created with.
    pub fn boot_time_volumes(&self) -> impl Iterator<Item = &Ref> {
        let devices = self.block_devices.iter().flat_map(|device| &device.volume_ref);
        self.boot_volume.iter().map(|boot| &boot.volume_ref).chain(devices)
    }

    /// The Volumes to attach afterwards.
    pub fn later_volumes(&self) -> impl Iterator<Item = &Ref> {
        let listed = self.volumes.iter().map(|volume| &volume.volume_ref);
        listed.filter(|name| !self.boot_time_volumes().any(|boot| boot == *name))
    }

    pub fn user_data_secret(&self) -> Option<&Ref> {
        self.user_data.as_ref()?.secret_ref.as_ref()
    }
}
