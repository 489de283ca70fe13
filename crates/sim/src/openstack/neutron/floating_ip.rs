//! Floating IPs. Each holds its address through a port on the external network.

use serde_json::{Value, json};

use super::attribute::{ADMIN, POST, READ_ONLY, REQUIRED, Type, WRITE, attribute};
use super::kind::{Change, Kind, Spec};
use super::port::create_service_port;
use super::{Neutron, bad_request, error};
use crate::openstack::{Cloud, Fields, Result};

pub const OWNER: &str = "network:floatingip";

pub static SPEC: Spec = Spec {
    name: "floatingip",
    missing: ("FloatingIPNotFound", "Floating IP {} could not be found"),
    attributes: &[
        attribute("floating_network_id", Type::Id, POST | REQUIRED),
        attribute("subnet_id", Type::Id, POST),
        attribute("floating_ip_address", Type::Ip, POST | ADMIN),
        attribute("port_id", Type::Id, WRITE),
        attribute("fixed_ip_address", Type::Ip, WRITE),
        attribute("router_id", Type::Id, READ_ONLY),
        attribute("status", Type::OneOf(&["DOWN", "ACTIVE"]), READ_ONLY),
        attribute("dns_name", Type::Text, POST),
        attribute("dns_domain", Type::Text, POST),
        attribute("port_forwardings", Type::Objects(&[]), READ_ONLY),
        attribute("qos_policy_id", Type::Id, READ_ONLY),
    ],
    indexes: &["project_id", "tags", "description", "port_id", "router_id"],
    first_revision: 0,
    quota: 1000,
    admit,
    release,
};

pub fn unassociated() -> Value {
    json!({"port_id": null, "fixed_ip_address": null, "router_id": null, "status": "DOWN"})
}

fn admit(cloud: &mut Cloud, change: &Change, floating_ip: &mut Value) -> Result<()> {
    let network_id = floating_ip.text("floating_network_id");
    if !cloud.neutron.visible(Kind::Network, change.caller, network_id)?.flag("router:external") {
        return Err(bad_request(Kind::FloatingIp, format!("Network {network_id} is not a valid external network")));
    }
    if change.gives("port_id") || change.gives("fixed_ip_address") {
        let association = associate(&cloud.neutron, change, floating_ip)?;
        floating_ip.merge(&association);
    }
    if change.is_create() {
        allocate(cloud, floating_ip)?;
    }
    let id = floating_ip.text("id").to_owned();
    cloud.after(cloud.settings().transition_time, move |cloud| {
        if cloud.neutron[Kind::FloatingIp].get(&id).is_some_and(|ip| !ip["port_id"].is_null() && ip["status"] == "DOWN")
        {
            cloud.neutron.revise(Kind::FloatingIp, &id, &json!({"status": "ACTIVE"}));
        }
    });
    Ok(())
}

fn allocate(cloud: &mut Cloud, floating_ip: &mut Value) -> Result<()> {
    let subnet_id = floating_ip.as_object_mut().and_then(|fields| fields.remove("subnet_id")).unwrap_or_default();
    let network_id = floating_ip.text("floating_network_id");
    let mut asked = json!({"subnet_id": subnet_id, "ip_address": floating_ip["floating_ip_address"]});
    let ipv4 = cloud.neutron[Kind::Subnet].find("network_id", network_id).find(|subnet| subnet["ip_version"] == 4);
    let ipv4 = ipv4.ok_or_else(|| {
        bad_request(Kind::FloatingIp, format!("Network {network_id} does not contain any IPv4 subnet"))
    })?;
    if subnet_id.is_null() && asked["ip_address"].is_null() {
        asked["subnet_id"] = ipv4["id"].clone();
    }
    let port = create_service_port(cloud, "", network_id, (OWNER, floating_ip.text("id")), &json!([asked]))?;
    floating_ip["floating_ip_address"] = port["fixed_ips"][0]["ip_address"].clone();
    Ok(())
}

/// The fields that tie a floating IP to its port.
fn associate(neutron: &Neutron, change: &Change, floating_ip: &Value) -> Result<Value> {
    let refuse = |reason: String| bad_request(Kind::FloatingIp, reason);
    let wanted = change.given["fixed_ip_address"].as_str();
    let Some(port_id) = floating_ip["port_id"].as_str() else {
        return match wanted {
            Some(_) => Err(refuse("fixed_ip_address cannot be specified without a port_id".into())),
            None => Ok(unassociated()),
        };
    };
    let port = neutron.visible(Kind::Port, change.caller, port_id)?;
    let fits = |fixed: &&Value| wanted.map_or(fixed.text("ip_address").contains('.'), |ip| fixed["ip_address"] == ip);
    let fixed = match (port.list("fixed_ips").iter().filter(fits).collect::<Vec<_>>().as_slice(), wanted) {
        ([fixed], _) => *fixed,
        (_, Some(ip)) => return Err(refuse(format!("Port {port_id} does not have fixed ip {ip}"))),
        ([], None) => {
            return Err(refuse(format!("Cannot add floating IP to port {port_id} that has no fixed IPv4 addresses")));
        }
        _ => {
            return Err(refuse(format!(
                "Port {port_id} has multiple fixed IPv4 addresses.  Must provide a specific IPv4 address when assigning a floating IP"
            )));
        }
    };
    let (id, network_id) = (floating_ip.text("id"), floating_ip.text("floating_network_id"));
    let (subnet_id, ip) = (fixed.text("subnet_id"), fixed.text("ip_address"));
    let router_id = neutron.router_between(neutron.get(Kind::Subnet, subnet_id)?, network_id).ok_or_else(|| {
        let message = format!(
            "External network {network_id} is not reachable from subnet {subnet_id}.  Therefore, cannot associate Port {port_id} with a Floating IP."
        );
        error(404, "ExternalGatewayForFloatingIPNotFound", message)
    })?;
    let rival = |other: &Value| {
        other["id"] != id && other["fixed_ip_address"] == ip && other["floating_network_id"] == network_id
    };
    if neutron[Kind::FloatingIp].find("port_id", port_id).any(rival) {
        let message = format!(
            "Cannot associate floating IP {id} with port {port_id} using fixed IP {ip}, as that fixed IP already has a floating IP on external network {network_id}."
        );
        return Err(error(409, "FloatingIPPortAlreadyAssociated", message));
    }
    Ok(json!({"fixed_ip_address": ip, "router_id": router_id}))
}

#[expect(clippy::unnecessary_wraps, reason = "every kind's hook has this signature")]
fn release(neutron: &mut Neutron, floating_ip: &Value) -> Result<()> {
    for port in neutron[Kind::Port].ids("device_id", floating_ip.text("id")) {
        neutron.discard_port(&port);
    }
    Ok(())
}
