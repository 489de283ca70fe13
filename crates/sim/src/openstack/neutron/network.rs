//! Networks.

use serde_json::Value;

use super::attribute::{ADMIN, HIDDEN, POST, READ_ONLY, Type, WRITE, attribute, check_dns_domain};
use super::kind::{Change, Kind, Spec};
use super::segment::{self, PHYSICAL, SEGMENT, SEGMENTS, TYPE};
use super::{Neutron, error, invalid, security_group};
use crate::openstack::{Cloud, Fields, Result};

pub static SPEC: Spec = Spec {
    name: "network",
    missing: ("NetworkNotFound", "Network {} could not be found."),
    attributes: &[
        attribute("name", Type::Text, WRITE),
        attribute("status", Type::OneOf(&["ACTIVE"]), READ_ONLY),
        attribute("admin_state_up", Type::Flag(Some(true)), WRITE),
        attribute("shared", Type::Flag(Some(false)), WRITE | ADMIN),
        attribute("router:external", Type::Flag(Some(false)), WRITE | ADMIN),
        attribute("is_default", Type::Flag(Some(false)), WRITE | ADMIN),
        attribute("port_security_enabled", Type::Flag(Some(true)), WRITE),
        attribute("mtu", Type::Number, WRITE),
        attribute("dns_domain", Type::Text, WRITE),
        attribute("subnets", Type::Strings, READ_ONLY),
        attribute("availability_zone_hints", Type::Strings, POST),
        attribute("availability_zones", Type::Strings, READ_ONLY),
        attribute("ipv4_address_scope", Type::Id, READ_ONLY),
        attribute("ipv6_address_scope", Type::Id, READ_ONLY),
        attribute("l2_adjacency", Type::Flag(Some(true)), READ_ONLY),
        attribute("qinq", Type::Flag(Some(false)), READ_ONLY),
        attribute("vlan_transparent", Type::Flag(Some(false)), READ_ONLY),
        attribute("qos_policy_id", Type::Id, READ_ONLY),
        attribute(TYPE, Type::MaybeText, WRITE | ADMIN | HIDDEN),
        attribute(PHYSICAL, Type::MaybeText, WRITE | ADMIN | HIDDEN),
        attribute(SEGMENT, Type::Number, WRITE | ADMIN | HIDDEN),
        attribute(SEGMENTS, Type::Objects(&[TYPE, PHYSICAL, SEGMENT]), WRITE | ADMIN | HIDDEN),
    ],
    indexes: &["project_id", "name", "tags", "description"],
    first_revision: 1,
    quota: 1000,
    admit,
    release,
};

fn admit(cloud: &mut Cloud, change: &Change, network: &mut Value) -> Result<()> {
    let neutron = &mut cloud.neutron;
    check_dns_domain(network)?;
    check_zone_hints(network)?;
    let most = segment::admit(neutron, &cloud.site, change, network)?;
    match network["mtu"].as_i64() {
        None | Some(0) => network["mtu"] = most.into(),
        Some(mtu) if mtu > most => return Err(invalid(format!("Requested MTU is too big, maximum is {most}"))),
        Some(_) => {}
    }
    let id = network.text("id");
    let foreign = |port: &Value| port["project_id"] != network["project_id"] && port["project_id"] != "";
    if change.old.flag("shared") && !network.flag("shared") && neutron[Kind::Port].find("network_id", id).any(foreign) {
        let message =
            format!("Unable to reconfigure sharing settings for network {id}. Multiple tenants are using it.");
        return Err(error(409, "InvalidSharedSetting", message));
    }
    let gateway = |port: &Value| port["device_owner"] == super::router::GATEWAY;
    let external = network.flag("router:external");
    if !external && change.old.flag("router:external") && neutron[Kind::Port].find("network_id", id).any(gateway) {
        let message = format!(
            "External network {id} cannot be updated to be made non-external, since it has existing gateway ports."
        );
        return Err(error(409, "ExternalNetworkInUse", message));
    }
    for subnet in neutron[Kind::Subnet].ids("network_id", id) {
        neutron[Kind::Subnet].update(&subnet, |subnet| subnet["router:external"] = external.into());
    }
    security_group::default_of(neutron, network.text("project_id"));
    Ok(())
}

/// There are no agents, and so no zones.
pub fn check_zone_hints(row: &Value) -> Result<()> {
    let zone = row.list("availability_zone_hints").first().and_then(Value::as_str);
    zone.map_or(Ok(()), |zone| {
        Err(error(404, "AvailabilityZoneNotFound", format!("AvailabilityZone {zone} could not be found.")))
    })
}

fn release(neutron: &mut Neutron, network: &Value) -> Result<()> {
    let id = network.text("id");
    let ports = neutron[Kind::Port].ids("network_id", id).join(",");
    if !ports.is_empty() {
        let cause = format!("There are one or more ports still in use on the network, id for these ports is: {ports}");
        return Err(error(409, "NetworkInUse", format!("Unable to complete operation on network {id}. {cause}.")));
    }
    neutron[Kind::Subnet].ids("network_id", id).iter().try_for_each(|subnet| neutron.delete(Kind::Subnet, subnet))
}
