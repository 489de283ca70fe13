//! VPCs, with their subnets, interfaces and firewall rules.

use std::collections::BTreeSet;

use ipnet::{Ipv4Net, Ipv6Net};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::require;
use super::rack::new_id;
use super::request::Identity;
use super::{Error, Kind, Name, Rack, Record, Result};

const RESERVED_ADDRESSES: usize = 5;

#[derive(Deserialize)]
pub struct VpcCreate {
    #[serde(flatten)]
    pub identity: Identity,
    pub dns_name: Name,
}

#[derive(Deserialize)]
pub struct SubnetCreate {
    #[serde(flatten)]
    identity: Identity,
    ipv4_block: String,
}

#[derive(Deserialize)]
pub struct NicCreate {
    #[serde(flatten)]
    identity: Identity,
    pub vpc_name: Name,
    subnet_name: Name,
    ip_config: Option<IpConfig>,
}

/// The simulator always chooses the addresses itself.
#[derive(Deserialize)]
struct IpConfig {
    r#type: Stack,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stack {
    V4,
    V6,
    #[serde(rename = "dual_stack")]
    Dual,
}

impl NicCreate {
    pub fn default_with(stack: Stack) -> Self {
        let (identity, name) = (Identity::new("net0", "default primary interface"), Name("default".into()));
        Self { identity, vpc_name: name.clone(), subnet_name: name, ip_config: Some(IpConfig { r#type: stack }) }
    }

    pub fn stack(&self) -> Stack {
        self.ip_config.as_ref().map_or(Stack::Dual, |config| config.r#type)
    }
}

#[derive(Deserialize)]
pub struct Firewall {
    #[serde(default)]
    rules: Vec<Rule>,
}

#[derive(Deserialize, Serialize)]
struct Rule {
    #[serde(flatten, skip_serializing)]
    identity: Identity,
    action: String,
    direction: String,
    status: String,
    priority: u16,
    targets: Vec<Value>,
    filters: Filters,
}

#[derive(Deserialize, Serialize)]
struct Filters {
    hosts: Option<Vec<Value>>,
    ports: Option<Vec<String>>,
    protocols: Option<Vec<Value>>,
}

fn default_firewall(vpc: &str) -> Result<Firewall> {
    let here = json!([{"type": "vpc", "value": vpc}]);
    let rules = [
        ("allow-icmp", json!({"protocols": [{"type": "icmp", "value": null}]})),
        ("allow-internal-inbound", json!({"hosts": here})),
        ("allow-ssh", json!({"ports": ["22"], "protocols": [{"type": "tcp"}]})),
    ];
    let rules = rules.map(|(name, filters)| {
        json!({
            "name": name, "description": "a default rule", "action": "allow", "direction": "inbound",
            "status": "enabled", "priority": 65534, "targets": here, "filters": filters,
        })
    });
    serde_json::from_value(json!({"rules": rules})).map_err(|_| Error::internal())
}

impl Rack {
    pub fn create_vpc(&mut self, project: &str, wanted: &VpcCreate) -> Result<Record> {
        let prefix = format!("fd00:{:x}:{:x}::/48", fastrand::u16(1..), fastrand::u16(1..));
        let view = json!({"dns_name": wanted.dns_name.0, "ipv6_prefix": prefix, "system_router_id": new_id()});
        let vpc = self.insert(Kind::Vpc, project, &wanted.identity, view)?;
        let identity = Identity::new("default", "The default subnet");
        self.create_subnet(&vpc.id, &SubnetCreate { identity, ipv4_block: "172.30.0.0/22".into() })?;
        self.replace_firewall(&vpc.id, &default_firewall(vpc.text("name"))?)?;
        Ok(vpc)
    }

    pub fn create_subnet(&mut self, vpc: &str, wanted: &SubnetCreate) -> Result<Record> {
        let block: Ipv4Net = (wanted.ipv4_block.parse())
            .map_err(|fault| Error::unparsed(format!("unable to parse JSON body: ipv4_block: {fault}")))?;
        require(
            block.network().is_private() && (8..=26).contains(&block.prefix_len()),
            "VPC Subnet IPv4 address ranges must be from a private range, with a prefix from 8 to 26",
        )?;
        let overlaps = |other: Ipv4Net| other.contains(&block) || block.contains(&other);
        require(
            !self.children(Kind::Subnet, vpc).any(|other| other.text("ipv4_block").parse().is_ok_and(overlaps)),
            format!("IP address range '{block}' conflicts with an existing subnet"),
        )?;
        let subnet = format!(":{:x}::/64", fastrand::u16(1..));
        let ipv6_block = self.by_id(Kind::Vpc, vpc)?.text("ipv6_prefix").replace("::/48", &subnet);
        let view = json!({"ipv4_block": block.to_string(), "ipv6_block": ipv6_block, "custom_router_id": null});
        self.insert(Kind::Subnet, vpc, &wanted.identity, view)
    }

    /// Refuses a VPC with subnets, and a subnet with interfaces.
    pub fn check_unused(&self, record: &Record) -> Result<()> {
        require(self.children(Kind::Subnet, &record.id).count() == 0, "VPC cannot be deleted while VPC Subnets exist")?;
        require(
            self.all(Kind::Nic).all(|nic| nic.text("subnet_id") != record.id),
            "VPC Subnet cannot be deleted while network interfaces in the subnet exist",
        )
    }

    pub fn create_nic(&mut self, instance: &Record, wanted: &NicCreate) -> Result<Record> {
        let vpc = self.named(Kind::Vpc, &instance.parent, &wanted.vpc_name.0)?;
        let subnet = self.named(Kind::Subnet, &vpc.id, &wanted.subnet_name.0)?;
        let v4: Ipv4Net = subnet.text("ipv4_block").parse().map_err(|_| Error::internal())?;
        let v6: Ipv6Net = subnet.text("ipv6_block").parse().map_err(|_| Error::internal())?;
        let stacks = self.all(Kind::Nic).filter(|nic| nic.text("subnet_id") == subnet.id);
        let taken: BTreeSet<_> = stacks
            .map(|nic| &nic.view["ip_stack"]["value"])
            .filter_map(|stack| stack.get("v4").unwrap_or(stack)["ip"].as_str().map(String::from))
            .collect();
        // IPv4 hosts start after the network's own address, and IPv6 hosts with it.
        let pairs = v4.hosts().zip(v6.hosts().skip(1)).skip(RESERVED_ADDRESSES - 1);
        let (v4, v6) = pairs
            .map(|(v4, v6)| (v4.to_string(), v6.to_string()))
            .find(|(v4, v6)| !taken.contains(v4) && !taken.contains(v6))
            .ok_or_else(|| Error::invalid("No available IP addresses for interface"))?;
        let [v4, v6] = [v4, v6].map(|ip| json!({"ip": ip, "transit_ips": []}));
        let value = match wanted.stack() {
            Stack::V4 => v4,
            Stack::V6 => v6,
            Stack::Dual => json!({"v4": v4, "v6": v6}),
        };
        let view = json!({
            "vpc_id": vpc.id, "subnet_id": subnet.id, "ip_stack": {"type": wanted.stack(), "value": value},
            "mac": format!("A8:40:25:F0:{:02X}:{:02X}", fastrand::u8(..), fastrand::u8(..)),
            "primary": self.children(Kind::Nic, &instance.id).count() == 0,
        });
        self.insert(Kind::Nic, &instance.id, &wanted.identity, view)
    }

    pub fn firewall(&self, vpc: &str) -> Value {
        let mut rules: Vec<_> = self.children(Kind::FirewallRule, vpc).collect();
        rules.sort_by_key(|rule| rule.text("name"));
        json!({"rules": rules.iter().map(|rule| &rule.view).collect::<Vec<_>>()})
    }

    /// Replaces the whole set, and gives every rule a new ID.
    pub fn replace_firewall(&mut self, vpc: &str, firewall: &Firewall) -> Result<Value> {
        require(firewall.rules.len() <= 1024, "max length of rules is 1024")?;
        let own = self.by_id(Kind::Vpc, vpc)?;
        self.records.retain(|record| record.kind != Kind::FirewallRule || record.parent != vpc);
        for rule in &firewall.rules {
            let known = matches!(rule.action.as_str(), "allow" | "deny")
                && matches!(rule.direction.as_str(), "inbound" | "outbound")
                && matches!(rule.status.as_str(), "enabled" | "disabled");
            if !known {
                return Err(Error::unparsed("unable to parse JSON body: rules: unknown variant"));
            }
            require(rule.targets.len() <= 256, "max length of targets is 256")?;
            let mut named = rule.targets.iter().chain(rule.filters.hosts.iter().flatten());
            require(
                named.all(|it| it["type"] != "vpc" || it["value"] == own.text("name")),
                "cross-VPC firewall target unsupported",
            )?;
            require(self.named(Kind::FirewallRule, vpc, &rule.identity.name.0).is_err(), "Rule names must be unique")?;
            self.insert(Kind::FirewallRule, vpc, &rule.identity, json!(rule))?;
        }
        Ok(self.firewall(vpc))
    }
}
