//! Routers, their gateways and their interfaces.

use serde_json::{Value, json};

use super::attribute::{POST, PUT, READ_ONLY, Type, WRITE, attribute, invalid_attribute};
use super::ipam::cidr_of;
use super::kind::{Change, Kind, Spec};
use super::port::create_service_port;
use super::{Neutron, bad_request, column, crud, disallowed, error, network, subnet};
use crate::openstack::{Cloud, Fields, Reply, Request, Result};

pub const INTERFACE: &str = "network:router_interface";
pub const GATEWAY: &str = "network:router_gateway";
const GATEWAY_INFO: &str = "external_gateway_info";

pub static SPEC: Spec = Spec {
    name: "router",
    missing: ("RouterNotFound", "Router {} could not be found"),
    attributes: &[
        attribute("name", Type::Text, WRITE),
        attribute("status", Type::OneOf(&["ACTIVE"]), READ_ONLY),
        attribute("admin_state_up", Type::Flag(Some(true)), WRITE),
        attribute(GATEWAY_INFO, Type::Object, WRITE),
        attribute("routes", Type::Objects(&["destination", "nexthop"]), PUT),
        attribute("availability_zone_hints", Type::Strings, POST),
        attribute("availability_zones", Type::Strings, READ_ONLY),
        attribute("flavor_id", Type::Id, READ_ONLY),
    ],
    indexes: &["project_id", "name", "tags", "description"],
    first_revision: 1,
    quota: 1000,
    admit,
    release,
};

impl Neutron {
    fn router_ports(&self, router_id: &str, owner: &str) -> Vec<Value> {
        self.ports_of(router_id).into_iter().filter(|port| port["device_owner"] == owner).cloned().collect()
    }

    /// The router that joins a subnet to an external network.
    pub(super) fn router_between(&self, subnet: &Value, external_id: &str) -> Option<String> {
        let ports = self[Kind::Port].find("network_id", subnet.text("network_id"));
        let interfaces = ports.filter(|port| port["device_owner"] == INTERFACE && is_on(port, subnet.text("id")));
        let mut routers = interfaces.filter_map(|port| self[Kind::Router].get(port.text("device_id")));
        routers.find(|router| router[GATEWAY_INFO]["network_id"] == external_id).map(|router| router.text("id").into())
    }
}

fn is_on(port: &Value, subnet_id: &str) -> bool {
    column(port.list("fixed_ips"), "subnet_id").any(|id| id == subnet_id)
}

fn admit(cloud: &mut Cloud, change: &Change, router: &mut Value) -> Result<()> {
    network::check_zone_hints(router)?;
    if change.gives(GATEWAY_INFO) {
        router[GATEWAY_INFO] = set_gateway(cloud, change, router.text("id"))?;
    }
    Ok(())
}

fn set_gateway(cloud: &mut Cloud, change: &Change, id: &str) -> Result<Value> {
    let (asked, old) = (&change.given[GATEWAY_INFO], &change.old[GATEWAY_INFO]);
    for key in asked.as_object().into_iter().flat_map(|asked| asked.keys()) {
        match key.as_str() {
            "network_id" => {}
            "enable_snat" | "external_fixed_ips" if change.caller.is_admin() => {}
            "enable_snat" | "external_fixed_ips" => {
                return Err(disallowed(format!("rule:create_router:{GATEWAY_INFO}:{key}")));
            }
            _ => return Err(invalid_attribute(GATEWAY_INFO, format!("Unexpected keys supplied: {key}"))),
        }
    }
    let network_id = asked["network_id"].as_str();
    if let Some(network_id) = network_id
        && !cloud.neutron.visible(Kind::Network, change.caller, network_id)?.flag("router:external")
    {
        return Err(bad_request(Kind::Router, format!("Network {network_id} is not an external network")));
    }
    let mut fixed_ips = old["external_fixed_ips"].clone();
    if asked["network_id"] != old["network_id"] {
        if cloud.neutron[Kind::FloatingIp].find("router_id", id).next().is_some() {
            let message = format!(
                "Gateway cannot be updated for router {id}, since a gateway to external network {} is required by one or more floating IPs.",
                old.text("network_id")
            );
            return Err(error(409, "RouterExternalGatewayInUseByFloatingIp", message));
        }
        let replaced = cloud.neutron.router_ports(id, GATEWAY);
        if let Some(network_id) = network_id {
            let mut port = create_service_port(cloud, "", network_id, (GATEWAY, id), &asked["external_fixed_ips"])?;
            fixed_ips = port["fixed_ips"].take();
        }
        column(&replaced, "id").for_each(|port| cloud.neutron.discard_port(port));
    }
    let snat = asked["enable_snat"] != false;
    Ok(network_id.map(|id| json!({"network_id": id, "enable_snat": snat, "external_fixed_ips": fixed_ips})).into())
}

fn release(neutron: &mut Neutron, router: &Value) -> Result<()> {
    let id = router.text("id");
    let attached = column(&neutron.router_ports(id, INTERFACE), "id").collect::<Vec<_>>().join(", ");
    if !attached.is_empty() {
        return Err(error(409, "RouterInUse", format!("Router {id} has ports still attached: {attached}")));
    }
    column(&neutron.router_ports(id, GATEWAY), "id").for_each(|port| neutron.discard_port(port));
    Ok(())
}

pub fn add_interface(cloud: &mut Cloud, request: &Request, id: &str) -> Result {
    let (neutron, caller, body) = (&cloud.neutron, &request.caller, request.json()?);
    let project_id = neutron.writable(request, Kind::Router, "add_interface", id)?.text("project_id").to_owned();
    let port = match (body["subnet_id"].as_str(), body["port_id"].as_str()) {
        (Some(subnet_id), None) => {
            let subnet = neutron.visible(Kind::Subnet, caller, subnet_id)?.clone();
            if !caller.owns(subnet.text("project_id")) {
                let reason = format!(
                    "Cannot add interface to router because subnet {subnet_id} is not owned by project making the request"
                );
                return Err(bad_request(Kind::Router, reason));
            }
            if subnet["gateway_ip"].is_null() {
                return Err(bad_request(Kind::Router, "Subnet for router interface must have a gateway IP"));
            }
            check_fits(neutron, id, &subnet)?;
            let fixed_ips = json!([{"subnet_id": subnet_id, "ip_address": subnet["gateway_ip"]}]);
            create_service_port(cloud, &project_id, subnet.text("network_id"), (INTERFACE, id), &fixed_ips)?
        }
        (None, Some(port_id)) => {
            let port = neutron.visible(Kind::Port, caller, port_id)?.clone();
            if port["device_id"] != "" {
                let message = format!("Port {port_id} already has an attached device {}.", port.text("device_id"));
                return Err(error(409, "PortInUse", message));
            }
            if port.list("fixed_ips").is_empty() {
                return Err(bad_request(Kind::Router, "Router port must have at least one fixed IP"));
            }
            for subnet_id in column(port.list("fixed_ips"), "subnet_id") {
                check_fits(neutron, id, neutron.get(Kind::Subnet, subnet_id)?)?;
            }
            crud::update(cloud, caller, Kind::Port, port_id, &json!({"device_id": id, "device_owner": INTERFACE}))?;
            port
        }
        _ => return Err(bad_request(Kind::Router, "Either subnet_id or port_id must be specified")),
    };
    Ok(interface_changed(&mut cloud.neutron, id, &port))
}

fn check_fits(neutron: &Neutron, router_id: &str, subnet: &Value) -> Result<()> {
    let (id, cidr) = (subnet.text("id"), cidr_of(subnet)?);
    for other_id in neutron.ports_of(router_id).into_iter().flat_map(|port| column(port.list("fixed_ips"), "subnet_id"))
    {
        let other = neutron.get(Kind::Subnet, other_id)?;
        if other_id == id {
            return Err(bad_request(Kind::Router, format!("Router already has a port on subnet {id}")));
        }
        if subnet::overlaps(other, cidr) {
            let reason =
                format!("Cidr {cidr} of subnet {id} overlaps with cidr {} of subnet {other_id}", other.text("cidr"));
            return Err(bad_request(Kind::Router, reason));
        }
    }
    Ok(())
}

pub fn remove_interface(cloud: &mut Cloud, request: &Request, id: &str) -> Result {
    let (neutron, body) = (&mut cloud.neutron, request.json()?);
    neutron.writable(request, Kind::Router, "remove_interface", id)?;
    let mut interfaces = neutron.router_ports(id, INTERFACE).into_iter();
    let port = match (body["port_id"].as_str(), body["subnet_id"].as_str()) {
        (Some(port_id), _) => interfaces.find(|port| port["id"] == port_id).ok_or_else(|| {
            error(404, "RouterInterfaceNotFound", format!("Router {id} does not have an interface with id {port_id}"))
        })?,
        (None, Some(subnet_id)) => {
            neutron.visible(Kind::Subnet, &request.caller, subnet_id)?;
            interfaces.find(|port| is_on(port, subnet_id)).ok_or_else(|| {
                error(
                    404,
                    "RouterInterfaceNotFoundForSubnet",
                    format!("Router {id} has no interface on subnet {subnet_id}"),
                )
            })?
        }
        (None, None) => return Err(bad_request(Kind::Router, "Either subnet_id or port_id must be specified")),
    };
    for subnet_id in column(port.list("fixed_ips"), "subnet_id") {
        let cidr = cidr_of(neutron.get(Kind::Subnet, subnet_id)?)?;
        let behind =
            |ip: &Value| ip.text("fixed_ip_address").parse().is_ok_and(|ip: std::net::IpAddr| cidr.contains(&ip));
        if neutron[Kind::FloatingIp].find("router_id", id).any(behind) {
            let message = format!(
                "Router interface for subnet {subnet_id} on router {id} cannot be deleted, as it is required by one or more floating IPs."
            );
            return Err(error(409, "RouterInterfaceInUseByFloatingIP", message));
        }
    }
    neutron.discard_port(port.text("id"));
    Ok(interface_changed(neutron, id, &port))
}

fn interface_changed(neutron: &mut Neutron, router_id: &str, port: &Value) -> Reply {
    neutron.revise(Kind::Router, router_id, &Value::Null);
    let subnets: Vec<_> = column(port.list("fixed_ips"), "subnet_id").collect();
    Reply::ok(json!({
        "id": router_id, "project_id": port["project_id"], "network_id": port["network_id"], "port_id": port["id"],
        "subnet_id": subnets.first(), "subnet_ids": subnets,
    }))
}
