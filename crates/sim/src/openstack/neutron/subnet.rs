//! Subnets: their ranges, gateways and pools.

use std::net::IpAddr;

use ipnet::IpNet;
use serde_json::{Value, json};

use super::attribute::{POST, READ_ONLY, REQUIRED, Type, WRITE, attribute, distinct, invalid_attribute};
use super::ipam::{address, cidr_of, hosts, is_automatic, number, parse_cidr, parse_ip, pool_bounds};
use super::kind::{Change, Kind, Spec};
use super::{Neutron, bad_request, disallowed, error, invalid, router};
use crate::openstack::{Cloud, Fields, Result};

const MODES: Type = Type::OneOf(&["", "dhcpv6-stateful", "dhcpv6-stateless", "slaac"]);
const MOST_NAMESERVERS: usize = 5;
const MOST_ROUTES: usize = 20;

pub static SPEC: Spec = Spec {
    name: "subnet",
    missing: ("SubnetNotFound", "Subnet {} could not be found."),
    attributes: &[
        attribute("name", Type::Text, WRITE),
        attribute("network_id", Type::Id, POST | REQUIRED),
        attribute("ip_version", Type::Number, POST | REQUIRED),
        attribute("cidr", Type::MaybeText, POST),
        attribute("gateway_ip", Type::Ip, WRITE),
        attribute("allocation_pools", Type::Objects(&["start", "end"]), WRITE),
        attribute("dns_nameservers", Type::Strings, WRITE),
        attribute("host_routes", Type::Objects(&["destination", "nexthop"]), WRITE),
        attribute("enable_dhcp", Type::Flag(Some(true)), WRITE),
        attribute("dns_publish_fixed_ip", Type::Flag(Some(false)), WRITE),
        attribute("ipv6_address_mode", MODES, POST),
        attribute("ipv6_ra_mode", MODES, POST),
        attribute("router:external", Type::Flag(Some(false)), READ_ONLY),
        attribute("service_types", Type::Strings, READ_ONLY),
        attribute("subnetpool_id", Type::Id, READ_ONLY),
    ],
    indexes: &["project_id", "name", "tags", "description", "network_id"],
    first_revision: 0,
    quota: 1000,
    admit,
    release,
};

fn admit(cloud: &mut Cloud, change: &Change, subnet: &mut Value) -> Result<()> {
    let neutron = &mut cloud.neutron;
    if subnet["cidr"].is_null() {
        return Err(bad_request(Kind::Subnet, "a subnetpool must be specified in the absence of a cidr"));
    }
    let cidr = cidr_of(subnet)?.trunc();
    check_version(subnet, "cidr", cidr.addr(), &cidr.to_string())?;
    if subnet.flag("enable_dhcp") && cidr.max_prefix_len() - cidr.prefix_len() < 2 {
        return Err(invalid("Subnet has a prefix length that is incompatible with DHCP service enabled"));
    }
    if change.is_create() {
        place(neutron, change, subnet, cidr)?;
    }
    check_modes(subnet, cidr)?;
    check_gateway(neutron, change, subnet, cidr)?;
    check_pools(subnet, cidr)?;
    check_options(subnet)?;
    neutron.revise(Kind::Network, subnet.text("network_id"), &Value::Null);
    Ok(())
}

/// Fits a new subnet into its network, with a default gateway and pools.
fn place(neutron: &Neutron, change: &Change, subnet: &mut Value, cidr: IpNet) -> Result<()> {
    let network = neutron.visible(Kind::Network, change.caller, subnet.text("network_id"))?;
    if !change.caller.owns(network.text("project_id")) {
        return Err(disallowed("rule:create_subnet"));
    }
    let id = network.text("id");
    if neutron[Kind::Subnet].find("network_id", id).any(|other| overlaps(other, cidr)) {
        return Err(invalid(format!(
            "Requested subnet with cidr: {cidr} for network: {id} overlaps with another subnet"
        )));
    }
    subnet.merge(&json!({"cidr": cidr.to_string(), "router:external": network["router:external"]}));
    let (first, last) = hosts(cidr);
    if !change.gives("gateway_ip") {
        subnet["gateway_ip"] = json!(if cidr.addr().is_ipv4() { address(cidr, first) } else { cidr.network() });
    }
    if subnet.list("allocation_pools").is_empty() {
        let gateway = subnet.text("gateway_ip").parse().ok().map(number).filter(|ip| (first..=last).contains(ip));
        let ranges = match gateway {
            Some(gateway) => vec![(first, gateway.saturating_sub(1)), (gateway.saturating_add(1), last)],
            None => vec![(first, last)],
        };
        let pool = |(start, end)| json!({"start": address(cidr, start), "end": address(cidr, end)});
        subnet["allocation_pools"] = ranges.into_iter().filter(|(start, end)| start <= end).map(pool).collect();
    }
    Ok(())
}

pub fn overlaps(subnet: &Value, cidr: IpNet) -> bool {
    cidr_of(subnet).is_ok_and(|own| own.contains(&cidr) || cidr.contains(&own))
}

fn check_version(subnet: &Value, what: &str, ip: IpAddr, text: &str) -> Result<()> {
    let version = &subnet["ip_version"];
    if *version == if ip.is_ipv4() { 4 } else { 6 } {
        return Ok(());
    }
    Err(invalid(format!("{what} '{text}' does not match the ip_version '{version}'")))
}

fn check_modes(subnet: &Value, cidr: IpNet) -> Result<()> {
    let Some(set) = ["ipv6_ra_mode", "ipv6_address_mode"].into_iter().find(|mode| !subnet[mode].is_null()) else {
        return Ok(());
    };
    let (ra, address) = (subnet.text("ipv6_ra_mode"), subnet.text("ipv6_address_mode"));
    Err(invalid(if cidr.addr().is_ipv4() {
        format!("{set} is not valid when ip_version is 4")
    } else if !subnet.flag("enable_dhcp") {
        "ipv6_ra_mode or ipv6_address_mode cannot be set when enable_dhcp is set to False".into()
    } else if !ra.is_empty() && !address.is_empty() && ra != address {
        format!("ipv6_ra_mode set to '{ra}' with ipv6_address_mode set to '{address}' is not valid")
    } else if is_automatic(subnet) && cidr.prefix_len() != 64 {
        format!(
            "Invalid CIDR {cidr} for IPv6 address mode. OpenStack uses the EUI-64 address format, which requires the prefix to be /64"
        )
    } else {
        return Ok(());
    }))
}

fn check_gateway(neutron: &Neutron, change: &Change, subnet: &Value, cidr: IpNet) -> Result<()> {
    if let Ok(gateway) = subnet.text("gateway_ip").parse::<IpAddr>() {
        check_version(subnet, "gateway_ip", gateway, subnet.text("gateway_ip"))?;
        let (first, last) = hosts(cidr);
        if gateway.is_ipv4() && cidr.contains(&gateway) && !(first..=last).contains(&number(gateway)) {
            return Err(invalid("Gateway is not valid on subnet"));
        }
    }
    if change.old["gateway_ip"] != subnet["gateway_ip"]
        && let Ok(old) = change.old.text("gateway_ip").parse()
        && let Some(port) = neutron.holder(subnet.text("id"), old)
        && neutron.port(port).is_some_and(|port| port["device_owner"] == router::INTERFACE)
    {
        let message = format!("Current gateway ip {old} already in use by port {port}. Unable to update.");
        return Err(error(409, "GatewayIpInUse", message));
    }
    Ok(())
}

fn check_pools(subnet: &mut Value, cidr: IpNet) -> Result<()> {
    let mut pools = subnet.list("allocation_pools").iter().map(pool_bounds).collect::<Result<Vec<_>>>()?;
    pools.sort_unstable();
    let (first, last) = hosts(cidr);
    for &(start, end) in &pools {
        if start > end {
            let message = format!("The allocation pool {{'start': '{start}', 'end': '{end}'}} is not valid.");
            return Err(error(400, "InvalidAllocationPool", message));
        }
        if !cidr.contains(&start) || !cidr.contains(&end) || number(start) < first || number(end) > last {
            let message = format!("The allocation pool {start}-{end} spans beyond the subnet cidr {cidr}.");
            return Err(error(400, "OutOfBoundsAllocationPool", message));
        }
    }
    if let Some([(a, b), (c, d)]) = pools.windows(2).find(|pair| pair[0].1 >= pair[1].0) {
        let message = format!("Found overlapping allocation pools: {a}-{b} {c}-{d} for subnet {cidr}.");
        return Err(error(409, "OverlappingAllocationPools", message));
    }
    if let Ok(gateway) = subnet.text("gateway_ip").parse::<IpAddr>()
        && let Some((start, end)) = pools.iter().find(|(start, end)| (*start..=*end).contains(&gateway))
    {
        let message = format!("Gateway ip {gateway} conflicts with allocation pool {start}-{end}.");
        return Err(error(409, "GatewayConflictWithAllocationPools", message));
    }
    subnet["allocation_pools"] = pools.iter().map(|(start, end)| json!({"start": start, "end": end})).collect();
    Ok(())
}

/// Neutron respells a route's next hop, but neither its destination nor a name server.
fn check_options(subnet: &mut Value) -> Result<()> {
    let exhausted = |exception, what, most| {
        let id = subnet.text("id");
        error(
            400,
            exception,
            format!("Unable to complete operation for {id}. The number of {what} exceeds the limit {most}."),
        )
    };
    if subnet.list("dns_nameservers").len() > MOST_NAMESERVERS {
        return Err(exhausted("DNSNameServersExhausted", "DNS nameservers", MOST_NAMESERVERS));
    }
    if subnet.list("host_routes").len() > MOST_ROUTES {
        return Err(exhausted("HostRoutesExhausted", "host routes", MOST_ROUTES));
    }
    for server in subnet.list("dns_nameservers").iter().filter_map(Value::as_str) {
        check_version(subnet, "dns_nameserver", parse_ip("dns_nameservers", server)?, server)?;
    }
    let route = |route: &Value| {
        let (text, nexthop) = (route.text("destination"), parse_ip("host_routes", route.text("nexthop"))?);
        let destination = parse_cidr(text)?;
        if destination != destination.trunc() {
            let reason =
                format!("'{text}' isn't a recognized IP subnet cidr, '{}' is recommended", destination.trunc());
            return Err(invalid_attribute("host_routes", reason));
        }
        check_version(subnet, "destination", destination.addr(), text)?;
        check_version(subnet, "nexthop", nexthop, route.text("nexthop"))?;
        Ok(json!({"destination": text, "nexthop": nexthop}))
    };
    let mut routes = subnet.list("host_routes").iter().map(route).collect::<Result<Vec<_>>>()?;
    routes.sort_by_key(Value::to_string);
    subnet["host_routes"] = distinct(&routes)?;
    Ok(())
}

/// An automatic address holds a subnet back only if it is a router's.
fn release(neutron: &mut Neutron, subnet: &Value) -> Result<()> {
    let id = subnet.text("id");
    let holders = neutron.allocations.get(id).into_iter().flat_map(|used| used.values());
    let ports: Vec<_> = holders.filter_map(|port| neutron.port(port)).collect();
    if ports.iter().any(|port| !is_automatic(subnet) || port["device_owner"] == router::INTERFACE) {
        let cause = "One or more ports have an IP allocation from this subnet.";
        return Err(error(409, "SubnetInUse", format!("Unable to complete operation on subnet {id}: {cause}")));
    }
    for port in ports.into_iter().cloned().collect::<Vec<_>>() {
        let kept: Vec<_> = port.list("fixed_ips").iter().filter(|ip| ip["subnet_id"] != id).collect();
        neutron.revise(Kind::Port, port.text("id"), &json!({"fixed_ips": kept}));
    }
    neutron.allocations.remove(id);
    neutron.revise(Kind::Network, subnet.text("network_id"), &Value::Null);
    Ok(())
}
