//! External addresses: pools, and the floating, ephemeral and SNAT addresses that come from them.

use std::net::IpAddr;

use ipnet::IpNet;
use serde::Deserialize;
use serde_json::{Value, json};

use super::error::require;
use super::request::Identity;
use super::{Error, Kind, NameOrId, Rack, Record, Result};

/// Ranges reserved for documentation, which lead nowhere. The silo has no default pool for IPv6.
pub const POOLS: [(&str, &str); 3] =
    [("default", "198.51.100.0/24"), ("public", "203.0.113.0/24"), ("public-v6", "2001:db8::/120")];
/// Four instances share a SNAT address.
const SNAT_PORTS: usize = 1 << 14;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PoolSelector {
    Explicit { pool: NameOrId },
    Auto { ip_version: Option<IpVersion> },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum IpVersion {
    V4,
    V6,
}

#[derive(Deserialize)]
pub struct FloatingIpCreate {
    #[serde(flatten)]
    identity: Identity,
    address_allocator: Option<Allocator>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Allocator {
    Explicit { ip: IpAddr },
    Auto { pool_selector: Option<PoolSelector> },
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Attach {
    Instance { parent: NameOrId },
}

fn range(pool: &Record) -> Result<IpNet> {
    let range = POOLS.iter().find(|(name, _)| *name == pool.text("name"));
    range.and_then(|(_, range)| range.parse().ok()).ok_or_else(Error::internal)
}

pub fn check_deletable(floating_ip: &Record) -> Result<()> {
    require(floating_ip.view["instance_id"].is_null(), "Floating IP cannot be deleted while attached to an instance")
}

fn check_can_change_addresses(instance: &Record) -> Result<()> {
    match instance.text("run_state") {
        "stopped" | "running" | "rebooting" => Ok(()),
        "starting" | "stopping" => Err(Error::unavailable()),
        state => Err(Error::invalid(format!("cannot modify instance IPs, instance is in unhealthy state ({state})"))),
    }
}

impl Rack {
    fn pool(&self, selector: Option<&PoolSelector>) -> Result<Record> {
        match selector {
            Some(PoolSelector::Explicit { pool }) => self.within(Kind::IpPool, "", pool),
            Some(PoolSelector::Auto { ip_version: Some(IpVersion::V6) }) => {
                Err(Error::new(404, "ObjectNotFound", "not found: default IPv6 ip-pool for current silo"))
            }
            _ => self.named(Kind::IpPool, "", "default"),
        }
    }

    fn addresses_in_use(&self) -> impl Iterator<Item = &Value> {
        let floating = self.all(Kind::FloatingIp).map(|record| &record.view);
        floating.chain(self.guests.values().flat_map(|guest| &guest.addresses))
    }

    fn is_taken(&self, ip: IpAddr) -> bool {
        let ip = ip.to_string();
        self.addresses_in_use().any(|address| address["ip"] == ip)
    }

    fn free_address(&self, pool: &Record) -> Result<IpAddr> {
        let free = range(pool)?.hosts().find(|ip| !self.is_taken(*ip));
        free.ok_or_else(|| Error::no_capacity("No external IP addresses available"))
    }

    pub fn ephemeral_address(&self, selector: Option<&PoolSelector>) -> Result<Value> {
        let pool = self.pool(selector)?;
        Ok(json!({"kind": "ephemeral", "ip": self.free_address(&pool)?, "ip_pool_id": pool.id}))
    }

    pub fn snat_address(&self) -> Result<Value> {
        let pool = self.pool(None)?;
        let shared: Vec<_> = self.addresses_in_use().filter(|address| address["kind"] == "snat").collect();
        let spare = shared.iter().find_map(|address| {
            let used = |port: &usize| shared.iter().any(|it| it["ip"] == address["ip"] && it["first_port"] == *port);
            (0..1 << 16).step_by(SNAT_PORTS).find(|port| !used(port)).map(|port| (address["ip"].clone(), port))
        });
        let (ip, port) = match spare {
            Some(spare) => spare,
            None => (json!(self.free_address(&pool)?), 0),
        };
        let last = port + SNAT_PORTS - 1;
        Ok(json!({"kind": "snat", "ip": ip, "ip_pool_id": pool.id, "first_port": port, "last_port": last}))
    }

    pub fn floating_ips_of(&self, instance: &str) -> impl Iterator<Item = &Record> {
        self.all(Kind::FloatingIp).filter(move |record| record.text("instance_id") == instance)
    }

    pub fn external_ips(&self, instance: &str) -> Value {
        let mut items = self.guests.get(instance).map(|guest| guest.addresses.clone()).unwrap_or_default();
        for floating_ip in self.floating_ips_of(instance) {
            items.push_mut(floating_ip.view.clone())["kind"] = json!("floating");
        }
        json!({"items": items, "next_page": null})
    }

    pub fn create_floating_ip(&mut self, project: &str, wanted: &FloatingIpCreate) -> Result<Record> {
        let automatic = |selector| self.pool(selector).and_then(|pool| Ok((self.free_address(&pool)?, pool.id)));
        let (ip, pool) = match &wanted.address_allocator {
            Some(Allocator::Explicit { ip }) => {
                let pool = self.all(Kind::IpPool).find(|pool| range(pool).is_ok_and(|range| range.contains(ip)));
                let pool =
                    pool.ok_or_else(|| Error::invalid(format!("IP address {ip} is not in any configured pool")))?;
                require(!self.is_taken(*ip), "Requested external IP address not available")?;
                (*ip, pool.id.clone())
            }
            Some(Allocator::Auto { pool_selector }) => automatic(pool_selector.as_ref())?,
            None => automatic(None)?,
        };
        let view = json!({"ip": ip, "ip_pool_id": pool, "instance_id": null});
        self.insert(Kind::FloatingIp, project, &wanted.identity, view)
    }

    pub fn attach_floating_ip(&mut self, floating_ip: &Record, Attach::Instance { parent }: &Attach) -> Result<Value> {
        let instance = match parent {
            NameOrId::Id(id) => self.by_id(Kind::Instance, id)?,
            NameOrId::Name(name) => self.named(Kind::Instance, &floating_ip.parent, name)?,
        };
        require(instance.parent == floating_ip.parent, "floating IP must be in the same project as the instance")?;
        check_can_change_addresses(&instance)?;
        self.give_floating_ip(floating_ip, &instance)
    }

    pub fn give_floating_ip(&mut self, floating_ip: &Record, instance: &Record) -> Result<Value> {
        let holder = floating_ip.text("instance_id");
        require(
            holder.is_empty() || holder == instance.id,
            "floating IP cannot be attached to one instance while still attached to another",
        )?;
        let version = if floating_ip.text("ip").contains(':') { "v6" } else { "v4" };
        let stack = self.children(Kind::Nic, &instance.id).next().map(|nic| &nic.view["ip_stack"]["type"]);
        require(
            stack.is_some_and(|stack| stack == version || stack == "dual_stack"),
            format!("the instance's primary network interface has no IP{version} address"),
        )?;
        Ok(self.set(&floating_ip.id, "instance_id", json!(instance.id)))
    }

    pub fn detach_floating_ip(&mut self, floating_ip: &Record) -> Result<Value> {
        if let Ok(holder) = self.by_id(Kind::Instance, floating_ip.text("instance_id")) {
            check_can_change_addresses(&holder)?;
        }
        Ok(self.set(&floating_ip.id, "instance_id", Value::Null))
    }
}
