//! A Vm's spec and status.

use keelson_engine::text_type;

use super::cloud_init::CloudInit;
use super::parts::Parts;
use crate::framework::prelude::*;

text_type!(Purpose, "enum": ["server", "desktop", "high_performance"]);
text_type!(OsType, "minLength": 1, "maxLength": 64);
text_type!(Firmware, "enum": ["i440fx_sea_bios", "q35_sea_bios", "q35_ovmf", "q35_secure_boot"]);
text_type!(BootDevice, "enum": ["hd", "cdrom", "network"]);
text_type!(Affinity, "enum": ["migratable", "user_migratable", "pinned"]);

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = Rule("!has(self.template) || !has(self.templateRef)", "set only one of template and templateRef"))]
#[schemars(transform = Rule("!has(self.templateVersion) || has(self.template)", "templateVersion needs template"))]
pub struct Spec {
    pub name: Option<Name>,
    pub description: Option<Text>,
    pub comment: Option<Text>,
    #[schemars(transform = immutable)]
    pub cluster: NameOrId,
    /// The name or ID of a template. Blank when neither this nor `templateRef` is set.
    #[schemars(transform = immutable)]
    pub template: Option<NameOrId>,
    /// Tells apart the versions of `template`, which share its name.
    #[schemars(range(min = 1), transform = immutable)]
    pub template_version: Option<i64>,
    /// A Template object.
    #[schemars(transform = immutable)]
    pub template_ref: Option<Ref>,
    /// Copy the template's disks. Otherwise they are thin layers over it.
    #[schemars(transform = immutable)]
    pub clone: Option<bool>,
    /// What the engine optimises the VM for.
    #[serde(rename = "type")]
    #[schemars(transform = immutable)]
    pub purpose: Option<Purpose>,
    pub cpu: Option<Cpu>,
    #[serde(rename = "memoryMiB")]
    #[schemars(range(min = 1))]
    pub memory_mib: Option<i32>,
    /// The most that memory can grow to without a restart. When unset, it is raised if memory outgrows it.
    #[serde(rename = "maxMemoryMiB")]
    #[schemars(range(min = 1))]
    pub max_memory_mib: Option<i32>,
    /// When unset, it is lowered if memory falls below it.
    #[serde(rename = "guaranteedMemoryMiB")]
    #[schemars(range(min = 1))]
    pub guaranteed_memory_mib: Option<i32>,
    pub os: Option<Os>,
    /// The engine restarts the VM if it or its host fails.
    pub highly_available: Option<bool>,
    /// The VM cannot be deleted until this is false.
    pub delete_protected: Option<bool>,
    #[schemars(transform = immutable)]
    pub placement: Option<Placement>,
    #[schemars(transform = immutable)]
    pub cloud_init: Option<CloudInit>,
}

/// The CPU topology.
#[derive(Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
pub struct Cpu {
    #[schemars(range(min = 1))]
    pub sockets: Option<i64>,
    /// In each socket.
    #[schemars(range(min = 1))]
    pub cores: Option<i64>,
    /// In each core.
    #[schemars(range(min = 1))]
    pub threads: Option<i64>,
}

/// The operating system, and how it boots.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Os {
    /// One of the engine's names, such as `rhel_9x64` or `other_linux`.
    #[serde(rename = "type")]
    pub name: Option<OsType>,
    pub firmware: Option<Firmware>,
    /// In the order in which they are tried.
    #[schemars(length(min = 1, max = 3))]
    pub boot_devices: Option<Vec<BootDevice>>,
}

/// Where the VM may run.
#[derive(Deserialize, JsonSchema)]
pub struct Placement {
    /// Who may migrate the VM: the engine, only a user, or nobody.
    pub affinity: Option<Affinity>,
    /// Names or IDs. Any host of the cluster when empty.
    #[serde(default)]
    #[schemars(length(max = 64))]
    pub hosts: Vec<NameOrId>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Filter {
    pub name: ExactName,
    pub cluster: Option<NameOrId>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Observed {
    pub name: Option<String>,
    pub description: Option<String>,
    pub comment: Option<String>,
    /// The VM's state, such as `up` or `down`.
    pub status: Option<String>,
    #[serde(rename = "clusterID")]
    pub cluster: Option<String>,
    /// The template that the VM was made from, even if it is a clone.
    #[serde(rename = "templateID")]
    pub template: Option<String>,
    #[serde(rename = "hostID")]
    pub host: Option<String>,
    pub cpu: Cpu,
    #[serde(rename = "memoryMiB")]
    pub memory_mib: Option<i64>,
    #[serde(rename = "maxMemoryMiB")]
    pub max_memory_mib: Option<i64>,
    #[serde(rename = "guaranteedMemoryMiB")]
    pub guaranteed_memory_mib: Option<i64>,
    pub os_type: Option<String>,
    /// The fields that take a new value when the VM restarts.
    pub pending_changes: Vec<String>,
    pub from_template: Option<Parts>,
}
