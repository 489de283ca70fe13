//! What a new rack holds, and its one user.

use serde::Deserialize;
use serde_json::{Value, json};

use super::addresses::POOLS;
use super::request::Identity;
use super::vpcs::VpcCreate;
use super::{GIB, IMAGE_ID, Kind, Name, Rack, Record, Result, Settings};

const USER_ID: &str = "0b7e5d14-3c62-4f89-a1d0-95c8e2b7f463";
const SILO_ID: &str = "c4a91f37-52d8-4e06-b7a3-1d6f08e5c29b";

#[derive(Deserialize)]
pub struct SshKeyCreate {
    #[serde(flatten)]
    identity: Identity,
    public_key: String,
}

pub fn user() -> Value {
    let time = "2026-01-01T00:00:00Z";
    json!({
        "id": USER_ID, "display_name": "demo", "silo_id": SILO_ID, "silo_name": "demo",
        "silo_admin": false, "fleet_viewer": false, "time_created": time, "time_modified": time,
    })
}

impl Rack {
    pub fn seeded(settings: Settings) -> Result<Self> {
        let mut rack = Self { settings, ..Self::default() };
        for (name, range) in POOLS {
            let version = if range.contains(':') { "v6" } else { "v4" };
            let pool = json!({"ip_version": version, "is_default": name == "default", "pool_type": "unicast"});
            rack.insert(Kind::IpPool, "", &Identity::new(name, range), pool)?;
        }
        for name in ["default", "other"] {
            let project = rack.insert(Kind::Project, "", &Identity::new(name, ""), json!({}))?;
            let identity = Identity::new("default", "Default VPC");
            rack.create_vpc(&project.id, &VpcCreate { identity, dns_name: Name("default".into()) })?;
        }
        let image = json!({"id": IMAGE_ID, "os": "ubuntu", "version": "24.04", "size": 2 * GIB, "block_size": 512});
        rack.insert(Kind::Image, "", &Identity::new("ubuntu", ""), image)?;
        let public_key = "ssh-ed25519 AAAA demo".into();
        rack.create_ssh_key(&SshKeyCreate { identity: Identity::new("demo", ""), public_key })?;
        Ok(rack)
    }

    pub fn create_ssh_key(&mut self, key: &SshKeyCreate) -> Result<Record> {
        self.insert(Kind::SshKey, "", &key.identity, json!({"public_key": key.public_key, "silo_user_id": USER_ID}))
    }
}
