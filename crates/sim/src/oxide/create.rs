//! Creating an instance: the checks, then the work, in Nexus's order.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::addresses::PoolSelector;
use super::disks::{self, DiskCreate};
use super::error::require;
use super::instances::Guest;
use super::request::Identity;
use super::vpcs::{NicCreate, Stack};
use super::{Error, GIB, Kind, Name, NameOrId, Rack, Record, Result};

const LARGEST_USER_DATA: usize = 32 * 1024;

#[derive(Deserialize)]
pub struct InstanceCreate {
    #[serde(flatten)]
    identity: Identity,
    hostname: Hostname,
    ncpus: u16,
    memory: u64,
    #[serde(default)]
    user_data: UserData,
    boot_disk: Option<DiskAttachment>,
    #[serde(default)]
    disks: Vec<DiskAttachment>,
    #[serde(default)]
    network_interfaces: Nics,
    #[serde(default)]
    external_ips: Vec<ExternalIp>,
    /// Absent means all of the user's keys.
    ssh_public_keys: Option<Vec<NameOrId>>,
    #[serde(default)]
    anti_affinity_groups: Vec<NameOrId>,
    auto_restart_policy: Option<RestartPolicy>,
    start: Option<bool>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Hostname(String);

impl TryFrom<String> for Hostname {
    type Error = &'static str;

    fn try_from(name: String) -> std::result::Result<Self, Self::Error> {
        let is_label = |label: &str| {
            !label.is_empty()
                && label.trim_matches('-') == label
                && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        };
        (name.len() <= 253 && name.split('.').all(is_label)).then_some(Self(name)).ok_or("invalid hostname")
    }
}

#[derive(Default, Deserialize)]
#[serde(try_from = "String")]
struct UserData(String);

impl TryFrom<String> for UserData {
    type Error = String;

    fn try_from(encoded: String) -> std::result::Result<Self, String> {
        match STANDARD.decode(&encoded).map_err(|fault| format!("user_data: {fault}"))?.len() {
            ..=LARGEST_USER_DATA => Ok(Self(encoded)),
            length => Err(format!("user_data: invalid length {length}, expected less than 32 KiB")),
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum DiskAttachment {
    Create(DiskCreate),
    Attach { name: Name },
}

#[derive(Default, Deserialize)]
#[serde(tag = "type", content = "params", rename_all = "snake_case")]
enum Nics {
    Create(Vec<NicCreate>),
    DefaultIpv4,
    DefaultIpv6,
    #[default]
    DefaultDualStack,
    None,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum ExternalIp {
    Ephemeral { pool_selector: Option<PoolSelector> },
    Floating { floating_ip: NameOrId },
}

#[derive(Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum RestartPolicy {
    Never,
    BestEffort,
}

impl InstanceCreate {
    fn all_disks(&self) -> impl Iterator<Item = &DiskAttachment> {
        self.boot_disk.iter().chain(&self.disks)
    }
}

impl Rack {
    pub fn create_instance(&mut self, project: &str, wanted: &InstanceCreate) -> Result<Record> {
        self.check_instance(project, wanted)?;
        let ssh_keys = match &wanted.ssh_public_keys {
            Some(keys) => self.ids(Kind::SshKey, "", keys)?,
            None => self.all(Kind::SshKey).map(|key| key.id.clone()).collect(),
        };
        let groups = self.ids(Kind::AntiAffinityGroup, project, &wanted.anti_affinity_groups)?;
        // Too long for the database, though not for the schema.
        if wanted.hostname.0.len() > 63 {
            return Err(Error::internal());
        }

        let view = json!({
            "hostname": wanted.hostname.0, "ncpus": wanted.ncpus, "memory": wanted.memory, "run_state": "creating",
            "boot_disk_id": null, "enable_jumbo_frames": false, "auto_restart_policy": wanted.auto_restart_policy,
            "auto_restart_enabled": wanted.auto_restart_policy != Some(RestartPolicy::Never),
        });
        let instance = self.insert(Kind::Instance, project, &wanted.identity, view)?;
        let guest = Guest { ssh_keys, user_data: wanted.user_data.0.clone(), ..Guest::default() };
        self.guests.insert(instance.id.clone(), guest);
        for group in groups {
            self.join(&self.by_id(Kind::AntiAffinityGroup, &group)?, &instance)?;
        }
        self.connect(&instance, wanted)?;
        for (index, attachment) in wanted.all_disks().enumerate() {
            let disk = match attachment {
                DiskAttachment::Create(disk) => self.create_disk(project, disk)?,
                DiskAttachment::Attach { name } => self.named(Kind::Disk, project, &name.0)?,
            };
            self.attach_disk(&instance, &disk)?;
            if index == 0 && wanted.boot_disk.is_some() {
                self.set(&instance.id, "boot_disk_id", json!(disk.id));
            }
        }
        self.enter(&instance.id, "stopped", None)?;
        if wanted.start != Some(false) {
            // Nexus discards the error, and never tries again.
            self.start(&self.by_id(Kind::Instance, &instance.id)?).ok();
        }
        self.by_id(Kind::Instance, &instance.id)
    }

    fn ids(&self, kind: Kind, parent: &str, keys: &[NameOrId]) -> Result<BTreeSet<String>> {
        keys.iter().map(|key| Ok(self.within(kind, parent, key)?.id)).collect()
    }

    fn check_instance(&self, project: &str, wanted: &InstanceCreate) -> Result<()> {
        require(wanted.ncpus <= 254, "cannot have more than 254 vCPUs per instance")?;
        if !wanted.memory.is_multiple_of(GIB) || !(1..=1536).contains(&(wanted.memory / GIB)) {
            return Err(Error::bad_size("memory must be divisible by 1 GiB, from 1 GiB to 1536 GiB"));
        }
        disks::check_count(wanted.all_disks().count())?;
        for attachment in wanted.all_disks() {
            if let DiskAttachment::Create(disk) = attachment {
                self.check_disk(project, disk)?;
            }
        }
        let ephemeral = wanted.external_ips.iter().filter(|ip| matches!(ip, ExternalIp::Ephemeral { .. })).count();
        require(wanted.external_ips.len() <= 32, "An instance may not have more than 32 external IP addresses")?;
        require(ephemeral <= 2, "An instance may not have more than 2 ephemeral IP addresses")?;
        if let Nics::Create(nics) = &wanted.network_interfaces {
            require((1..=8).contains(&nics.len()), "An instance must have from 1 to 8 network interfaces")?;
            require(
                nics.iter().all(|nic| nic.vpc_name.0 == nics[0].vpc_name.0),
                "All interfaces must be in the same VPC",
            )?;
        }
        let keys = wanted.ssh_public_keys.as_ref().map_or(0, Vec::len);
        require(keys <= 100, "cannot attach more than 100 ssh keys to the instance")
    }

    /// Gives the instance its interfaces and its external addresses.
    fn connect(&mut self, instance: &Record, wanted: &InstanceCreate) -> Result<()> {
        let nics = match &wanted.network_interfaces {
            Nics::Create(nics) => nics.as_slice(),
            Nics::DefaultIpv4 => &[NicCreate::default_with(Stack::V4)],
            Nics::DefaultIpv6 => &[NicCreate::default_with(Stack::V6)],
            Nics::DefaultDualStack => &[NicCreate::default_with(Stack::Dual)],
            Nics::None => &[],
        };
        for nic in nics {
            self.create_nic(instance, nic)?;
        }
        if nics.first().is_some_and(|primary| primary.stack() != Stack::V6) {
            let address = self.snat_address()?;
            self.guest(&instance.id)?.addresses.push(address);
        }
        for external in &wanted.external_ips {
            match external {
                ExternalIp::Ephemeral { pool_selector } => {
                    let address = self.ephemeral_address(pool_selector.as_ref())?;
                    self.guest(&instance.id)?.addresses.push(address);
                }
                ExternalIp::Floating { floating_ip } => {
                    self.give_floating_ip(&self.within(Kind::FloatingIp, &instance.parent, floating_ip)?, instance)?;
                }
            }
        }
        Ok(())
    }
}
