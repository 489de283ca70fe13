//! Addresses: their arithmetic, and their allocation to ports.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::IpNet;
use serde_json::{Value, json};

use super::attribute::invalid_attribute;
use super::kind::Kind;
use super::{Neutron, column, error, invalid};
use crate::openstack::{Fields, Result};

/// Neutron picks at random from near the start of a pool.
const WINDOW: u128 = 1000;

pub fn number(ip: IpAddr) -> u128 {
    match ip {
        IpAddr::V4(ip) => ip.to_bits().into(),
        IpAddr::V6(ip) => ip.to_bits(),
    }
}

/// The address with that number, in the family of `cidr`.
pub fn address(cidr: IpNet, number: u128) -> IpAddr {
    match (cidr, u32::try_from(number)) {
        (IpNet::V4(_), Ok(bits)) => Ipv4Addr::from_bits(bits).into(),
        _ => Ipv6Addr::from_bits(number).into(),
    }
}

pub fn parse_ip(attribute: &str, text: &str) -> Result<IpAddr> {
    text.parse().map_err(|_| invalid_attribute(attribute, format!("'{text}' is not a valid IP address")))
}

/// A bare address counts as a network of one.
pub fn parse_cidr(text: &str) -> Result<IpNet> {
    let parsed = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    parsed.map_err(|_| invalid(format!("{text} is not in a CIDR format")))
}

pub fn cidr_of(subnet: &Value) -> Result<IpNet> {
    parse_cidr(subnet.text("cidr"))
}

/// The first and last addresses that a host can have.
pub fn hosts(cidr: IpNet) -> (u128, u128) {
    let (first, last) = (number(cidr.network()), number(cidr.broadcast()));
    match cidr {
        _ if last - first < 2 => (first, last),
        IpNet::V4(_) => (first + 1, last - 1),
        IpNet::V6(_) => (first + 1, last),
    }
}

pub fn pool_bounds(pool: &Value) -> Result<(IpAddr, IpAddr)> {
    Ok((parse_ip("allocation_pools", pool.text("start"))?, parse_ip("allocation_pools", pool.text("end"))?))
}

/// Whether ports work out their own addresses on the subnet.
pub fn is_automatic(subnet: &Value) -> bool {
    matches!(subnet.text("ipv6_address_mode"), "slaac" | "dhcpv6-stateless")
}

/// The addresses being chosen for one port.
struct Choice<'a> {
    neutron: &'a Neutron,
    port: &'a Value,
    chosen: Vec<Value>,
}

impl Choice<'_> {
    fn is_free(&self, subnet: &Value, ip: IpAddr) -> bool {
        self.neutron.holder(subnet.text("id"), ip).is_none_or(|holder| self.port["id"] == holder)
            && !column(&self.chosen, "ip_address").any(|chosen| chosen.parse() == Ok(ip))
    }

    fn take(&mut self, subnet: &Value, ip: IpAddr) -> Result<()> {
        if !self.is_free(subnet, ip) {
            let message = format!("IP address {ip} already allocated in subnet {}", subnet.text("id"));
            return Err(error(409, "IpAddressAlreadyAllocated", message));
        }
        self.chosen.push(json!({"subnet_id": subnet["id"], "ip_address": ip}));
        Ok(())
    }

    fn free_address(&self, subnet: &Value) -> Option<IpAddr> {
        let cidr = cidr_of(subnet).ok()?;
        if is_automatic(subnet) {
            let mac = u128::from_str_radix(&self.port.text("mac_address").replace(':', ""), 16).ok()?;
            let eui64 = ((mac >> 24 << 40) | (0xfffe << 24) | (mac & 0xff_ffff)) ^ (1 << 57);
            return Some(address(cidr, number(cidr.network()) | eui64));
        }
        let used = self.neutron.allocations.get(subnet.text("id")).map_or(0, |used| used.len() as u128);
        subnet.list("allocation_pools").iter().filter_map(|pool| pool_bounds(pool).ok()).find_map(|(start, end)| {
            let (start, end) = (number(start), number(end));
            let pick = fastrand::u128(start..=end.min(start.saturating_add(WINDOW + 2 * used)));
            (pick..=end).chain(start..pick).map(|number| address(cidr, number)).find(|ip| self.is_free(subnet, *ip))
        })
    }

    fn take_any(&mut self, subnets: &[&Value]) -> Result<()> {
        let found = subnets.iter().find_map(|subnet| Some((subnet, self.free_address(subnet)?)));
        let (subnet, ip) = found.ok_or_else(|| {
            let message = format!("No more IP addresses available on network {}.", self.port.text("network_id"));
            error(409, "IpAddressGenerationFailure", message)
        })?;
        self.take(subnet, ip)
    }

    fn take_asked(&mut self, subnets: &[&Value], asked: &Value) -> Result<()> {
        let ip = asked["ip_address"].as_str().map(|ip| parse_ip("fixed_ips", ip)).transpose()?;
        let holds = |subnet: &Value, ip| {
            cidr_of(subnet).is_ok_and(|cidr| {
                let (first, last) = hosts(cidr);
                cidr.contains(&ip) && ((first..=last).contains(&number(ip)) || subnet["gateway_ip"] == json!(ip))
            })
        };
        let subnet = match (asked["subnet_id"].as_str(), ip) {
            (Some(id), _) => self.neutron.get(Kind::Subnet, id)?,
            (None, Some(ip)) => subnets.iter().find(|subnet| holds(subnet, ip)).ok_or_else(|| {
                let message =
                    format!("IP address {ip} is not a valid IP for any of the subnets on the specified network.");
                error(400, "InvalidIpForNetwork", message)
            })?,
            (None, None) => return Err(invalid("IP allocation requires subnet_id or ip_address")),
        };
        if subnet["network_id"] != self.port["network_id"] {
            let (network, subnet) = (self.port.text("network_id"), subnet.text("id"));
            return Err(invalid(format!(
                "Failed to create port on network {network}, because fixed_ips included invalid subnet {subnet}"
            )));
        }
        match ip {
            None => self.take_any(&[subnet]),
            Some(ip) if holds(subnet, ip) => self.take(subnet, ip),
            Some(ip) => Err(error(
                400,
                "InvalidIpForSubnet",
                format!("IP address {ip} is not a valid IP for the specified subnet."),
            )),
        }
    }
}

impl Neutron {
    /// The port that has an address.
    pub(super) fn holder(&self, subnet_id: &str, ip: IpAddr) -> Option<&str> {
        self.allocations.get(subnet_id)?.get(&number(ip)).map(String::as_str)
    }

    /// Chooses a port's `fixed_ips`: those asked for, or else one of each family.
    pub(super) fn choose_addresses(&self, port: &Value, asked: Option<&[Value]>) -> Result<Value> {
        let mut subnets: Vec<_> = self[Kind::Subnet].find("network_id", port.text("network_id")).collect();
        // Oldest first, so that random IDs do not decide where a port lands.
        subnets.sort_by_key(|subnet| (subnet.text("created_at"), subnet.text("cidr")));
        let mut choice = Choice { neutron: self, port, chosen: Vec::new() };
        if let Some(asked) = asked {
            asked.iter().try_for_each(|asked| choice.take_asked(&subnets, asked))?;
        } else {
            let (automatic, pooled): (Vec<&Value>, Vec<&Value>) =
                subnets.iter().partition(|subnet| is_automatic(subnet));
            for version in [4, 6] {
                let family: Vec<_> = pooled.iter().copied().filter(|subnet| subnet["ip_version"] == version).collect();
                if !family.is_empty() {
                    choice.take_any(&family)?;
                }
            }
            automatic.iter().try_for_each(|subnet| choice.take_any(&[subnet]))?;
        }
        Ok(choice.chosen.into())
    }

    /// Records that a port holds its addresses, or no longer does.
    pub(super) fn record_addresses(&mut self, port: &Value, held: bool) {
        for fixed in port.list("fixed_ips") {
            let Ok(ip) = fixed.text("ip_address").parse() else { continue };
            let used = self.allocations.entry(fixed.text("subnet_id").into()).or_default();
            if held {
                used.insert(number(ip), port.text("id").into());
            } else {
                used.remove(&number(ip));
            }
        }
    }
}
