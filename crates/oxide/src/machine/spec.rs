use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::quantity::Size;
use crate::schema::NameOrId;

pub const PROVIDER_ID_PREFIX: &str = "oxide://";

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Spec {
    /// The number of vCPUs.
    #[serde(rename = "nCPUs")]
    #[schemars(range(min = 1, max = 254))]
    pub cpus: i64,
    /// Such as `8Gi`.
    pub memory: Size<1536>,
    /// The size of the boot disk.
    pub disk_size: Size<1023>,
    /// The boot image's ID, or its name in the project or else in the silo.
    #[serde(rename = "imageID")]
    pub image: NameOrId,
    /// `oxide://` and the instance's ID. Keelson fills it in.
    #[serde(rename = "providerID")]
    #[schemars(length(max = 512), regex(pattern = r"^(oxide://[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?$"))]
    pub provider_id: Option<String>,
    /// Names or IDs of existing groups, which the instance joins at creation.
    #[serde(default)]
    #[schemars(length(max = 16), transform = keelson_engine::schema::set)]
    pub anti_affinity_groups: Vec<NameOrId>,
    /// Names or IDs of SSH keys that the token's user has stored in the rack.
    #[serde(default)]
    #[schemars(length(max = 100), transform = keelson_engine::schema::set)]
    pub ssh_public_keys: Vec<NameOrId>,
    /// A pool from which the instance gets an ephemeral external IP. Empty means that it gets none.
    #[schemars(length(max = 63))]
    pub ip_pool: Option<String>,
    /// Blank disks, which are deleted with the machine.
    #[serde(default)]
    #[schemars(length(max = 11))]
    pub data_disks: Vec<DataDisk>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DataDisk {
    /// Such as `100Gi`.
    pub size: Size<1023>,
    /// In bytes.
    #[serde(default = "default_block_size")]
    #[schemars(extend("enum" = [512, 2048, 4096]))]
    pub block_size: i64,
}

fn default_block_size() -> i64 {
    4096
}

impl Spec {
    pub fn instance_id(&self) -> Option<&str> {
        self.provider_id.as_deref()?.strip_prefix(PROVIDER_ID_PREFIX)
    }

    /// The start of each disk's name, the boot disk's first.
    pub fn disk_prefixes(&self) -> impl Iterator<Item = String> {
        let data = (0..self.data_disks.len()).map(|index| format!("capi-data-{index}"));
        ["capi-boot".to_owned()].into_iter().chain(data)
    }
}

#[derive(JsonSchema, Serialize)]
pub struct Status {
    /// The instance's private addresses, and its ephemeral external one.
    pub addresses: Vec<Address>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
pub struct Address {
    /// `InternalIP` or `ExternalIP`.
    #[serde(rename = "type")]
    pub kind: String,
    pub address: String,
}
