use serde::Deserializer;

use super::resize::{History, Size};
use crate::framework::prelude::*;

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    pub name: String,
    pub status: String,
    /// Why the server is in ERROR.
    pub(super) fault: Option<Fault>,
    /// Equal for two of a project's servers only if they share a host.
    #[serde(rename(deserialize = "hostId", serialize = "hostID"))]
    host_id: String,
    #[serde(rename(deserialize = "OS-EXT-AZ:availability_zone"))]
    availability_zone: String,
    #[serde(deserialize_with = "flag")]
    config_drive: bool,
    #[serde(rename(deserialize = "image", serialize = "imageID"), deserialize_with = "image_id")]
    image_id: Option<String>,
    pub tags: Vec<String>,
    server_groups: Vec<String>,
    /// Every attached volume, whoever attached it.
    #[serde(rename(deserialize = "os-extended-volumes:volumes_attached"))]
    pub(super) volumes: Vec<AttachedVolume>,
    #[serde(deserialize_with = "key_values")]
    pub(super) metadata: Vec<KeyValue>,
    pub(super) interfaces: Vec<Interface>,
    #[serde(skip_serializing)]
    #[schemars(skip)]
    pub(super) flavor: Size,
    #[serde(rename = "keelson:history", skip_serializing)]
    #[schemars(skip)]
    pub(super) history: Option<History>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub(super) struct Fault {
    code: i32,
    pub message: String,
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(super) struct AttachedVolume {
    pub id: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct KeyValue {
    pub key: String,
    pub value: String,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(super) struct Interface {
    #[serde(rename(serialize = "portID"))]
    pub port_id: String,
    #[serde(rename(serialize = "netID"))]
    net_id: String,
    mac_addr: String,
    port_state: String,
    #[serde(rename(serialize = "fixedIPs"))]
    fixed_ips: Vec<FixedIp>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
struct FixedIp {
    ip_address: String,
    #[serde(rename(serialize = "subnetID"))]
    subnet_id: String,
}

/// `image` is an object, or `""` on a server that boots from a volume.
fn image_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Value::deserialize(deserializer)?["id"].as_str().map(str::to_owned))
}

fn key_values<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<KeyValue>, D::Error> {
    Ok(name_values(deserializer)?.into_iter().map(|entry| KeyValue { key: entry.name, value: entry.value }).collect())
}
