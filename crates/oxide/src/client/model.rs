//! The rack's objects, trimmed to what is read.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const DISKS: &str = "disks";
pub const FIREWALL_RULES: &str = "vpc-firewall-rules";
pub const FLOATING_IPS: &str = "floating-ips";
pub const GROUPS: &str = "anti-affinity-groups";
pub const INSTANCES: &str = "instances";

/// What every object has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub description: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instance {
    #[serde(flatten)]
    pub named: Named,
    pub project_id: String,
    pub run_state: RunState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunState {
    Creating,
    Starting,
    Running,
    Stopping,
    Stopped,
    Rebooting,
    Migrating,
    Repairing,
    Failed,
    Destroyed,
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disk {
    #[serde(flatten)]
    pub named: Named,
    pub state: DiskState,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DiskState {
    pub state: String,
    pub instance: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FloatingIp {
    #[serde(flatten)]
    pub named: Named,
    pub ip: IpAddr,
    pub instance_id: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    #[serde(flatten)]
    pub named: Named,
    pub policy: String,
}

#[derive(Debug, Deserialize)]
pub struct GroupMember {
    pub value: Named,
}

#[derive(Debug, Deserialize)]
pub struct Interface {
    pub ip_stack: IpStack,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum IpStack {
    V4(PrivateIp),
    V6(PrivateIp),
    DualStack { v4: PrivateIp, v6: PrivateIp },
}

#[derive(Debug, Deserialize)]
pub struct PrivateIp {
    pub ip: IpAddr,
}

impl Interface {
    pub fn addresses(&self) -> Vec<IpAddr> {
        match &self.ip_stack {
            IpStack::V4(only) | IpStack::V6(only) => vec![only.ip],
            IpStack::DualStack { v4, v6 } => vec![v4.ip, v6.ip],
        }
    }
}

/// They come in one answer, which takes no paging parameter.
#[derive(Debug, Deserialize)]
pub struct ExternalIps {
    pub items: Vec<ExternalIp>,
}

#[derive(Debug, Deserialize)]
pub struct ExternalIp {
    pub kind: String,
    pub ip: IpAddr,
}

/// Rules stay JSON, so that what is not understood is sent back unchanged.
#[derive(Debug, Deserialize)]
pub struct FirewallRules {
    pub rules: Vec<Value>,
}
