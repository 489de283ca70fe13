//! Ports: addresses, security and binding.

use serde_json::{Value, json};

use super::attribute::{
    ADMIN, HIDDEN, POST, READ_ONLY, REQUIRED, Type, WRITE, attribute, check_dns_domain, invalid_attribute,
};
use super::ipam::parse_cidr;
use super::kind::{Change, Kind, Spec};
use super::{Neutron, column, crud, disallowed, error, floating_ip, router, security_group, trunk};
use crate::openstack::{Cloud, Fields, Result};

const HOSTS: [&str; 3] = ["compute-1", "compute-2", "compute-3"];
const DNS_DOMAIN: &str = "openstackgate.local.";
const MOST_ADDRESS_PAIRS: usize = 10;
const VNIC_TYPES: &[&str] = &[
    "normal",
    "direct",
    "macvtap",
    "baremetal",
    "direct-physical",
    "virtio-forwarder",
    "smart-nic",
    "vdpa",
    "accelerator-direct",
    "accelerator-direct-physical",
    "remote-managed",
];

pub static SPEC: Spec = Spec {
    name: "port",
    missing: ("PortNotFound", "Port {} could not be found."),
    attributes: &[
        attribute("name", Type::Text, WRITE),
        attribute("network_id", Type::Id, POST | REQUIRED),
        attribute("status", Type::OneOf(&["DOWN", "ACTIVE"]), READ_ONLY),
        attribute("admin_state_up", Type::Flag(Some(true)), WRITE),
        attribute("mac_address", Type::Text, WRITE),
        attribute("fixed_ips", Type::Objects(&["subnet_id", "ip_address"]), WRITE),
        attribute("ip_allocation", Type::OneOf(&["immediate", "none"]), READ_ONLY),
        attribute("device_id", Type::Text, WRITE),
        attribute("device_owner", Type::Text, WRITE),
        attribute("port_security_enabled", Type::Flag(None), WRITE),
        attribute("security_groups", Type::Strings, WRITE),
        attribute("allowed_address_pairs", Type::Objects(&["ip_address", "mac_address"]), WRITE),
        attribute("extra_dhcp_opts", Type::Objects(&["opt_name", "opt_value", "ip_version"]), WRITE),
        attribute("dns_name", Type::Text, WRITE),
        attribute("dns_domain", Type::Text, WRITE),
        attribute("dns_assignment", Type::Objects(&[]), READ_ONLY),
        attribute("propagate_uplink_status", Type::Flag(Some(true)), WRITE),
        attribute("qos_policy_id", Type::Id, READ_ONLY),
        attribute("qos_network_policy_id", Type::Id, READ_ONLY),
        attribute("tags", Type::Strings, POST),
        attribute("trusted", Type::Flag(None), WRITE | ADMIN | HIDDEN),
        attribute("resource_request", Type::Object, HIDDEN),
        attribute("binding:vnic_type", Type::OneOf(VNIC_TYPES), WRITE),
        attribute("binding:host_id", Type::Text, WRITE | ADMIN | HIDDEN),
        attribute("binding:profile", Type::Object, WRITE | ADMIN | HIDDEN),
        attribute("binding:vif_type", Type::Text, HIDDEN),
        attribute("binding:vif_details", Type::Object, HIDDEN),
    ],
    indexes: &[
        "project_id",
        "name",
        "tags",
        "description",
        "network_id",
        "device_id",
        "mac_address",
        "security_groups",
    ],
    first_revision: 1,
    quota: 10_000,
    admit,
    release,
};

/// Gives a port to a server, as Nova does. With a host, it becomes `ACTIVE` or fails to bind.
pub fn bind_port(cloud: &mut Cloud, port_id: &str, server_id: &str, host: &str, dns_name: &str) -> Result<()> {
    let owner = if server_id.is_empty() { "" } else { "compute:nova" };
    let given = json!({"device_id": server_id, "device_owner": owner, "binding:host_id": host, "dns_name": dns_name});
    crud::update(cloud, &cloud.keystone.admin(), Kind::Port, port_id, &given)
}

/// Takes a port back from its server, if the port still exists.
pub fn unbind_port(cloud: &mut Cloud, port_id: &str) {
    bind_port(cloud, port_id, "", "", "").ok();
}

/// What a floating IP shows of its port.
pub fn details(port: &Value) -> Value {
    let fields = ["name", "network_id", "mac_address", "admin_state_up", "status", "device_id", "device_owner"];
    fields.into_iter().map(|field| (field, port[field].clone())).collect()
}

fn admit(cloud: &mut Cloud, change: &Change, port: &mut Value) -> Result<()> {
    let neutron = &mut cloud.neutron;
    let network = neutron.visible(Kind::Network, change.caller, port.text("network_id"))?;
    enforce(change, network)?;
    if port["port_security_enabled"].is_null() {
        port["port_security_enabled"] = network["port_security_enabled"].clone();
    }
    check_dns_domain(port)?;
    assign_mac(neutron, change, port)?;
    if change.is_create() || change.gives("fixed_ips") {
        let asked = change.given["fixed_ips"].as_array().map(Vec::as_slice);
        port["fixed_ips"] = neutron.choose_addresses(port, asked)?;
        if change.is_create() && asked.is_some_and(<[_]>::is_empty) {
            port["ip_allocation"] = "none".into();
        }
    }
    check_address_pairs(port)?;
    secure(neutron, change, port)?;
    bind(change, port)?;
    port["dns_assignment"] = column(port.list("fixed_ips"), "ip_address").map(|ip| dns_assignment(port, ip)).collect();
    port.sort_strings("tags");

    neutron.record_addresses(change.old, false);
    neutron.record_addresses(port, true);
    if !is_plugged(port) {
        port["status"] = "DOWN".into();
    } else if port["status"] == "DOWN" {
        let id = port.text("id").to_owned();
        cloud.after(cloud.settings().transition_time, move |cloud| {
            if cloud.neutron.port(&id).is_some_and(|port| is_plugged(port) && port["status"] == "DOWN") {
                cloud.neutron.revise(Kind::Port, &id, &json!({"status": "ACTIVE"}));
            }
        });
    }
    Ok(())
}

fn is_plugged(port: &Value) -> bool {
    let owner = port.text("device_owner");
    let on_server = port["binding:vif_type"] == "ovs" && owner.starts_with("compute:");
    port.flag("admin_state_up") && (on_server || [router::INTERFACE, router::GATEWAY].contains(&owner))
}

/// Some attributes belong to the network's owner.
fn enforce(change: &Change, network: &Value) -> Result<()> {
    let rule = if change.is_create() { "rule:create_port" } else { "rule:update_port" };
    let refuse = |attribute| Err(disallowed(format!("({rule} and {rule}:{attribute})")));
    if !change.is_create() && change.gives("mac_address") && !change.caller.is_admin() {
        return refuse("mac_address");
    }
    if change.caller.owns(network.text("project_id")) {
        return Ok(());
    }
    if change.is_create() && !network.flag("shared") {
        return Err(disallowed(rule));
    }
    if column(change.given.list("fixed_ips"), "ip_address").any(|ip| !ip.is_empty()) {
        return refuse("fixed_ips:ip_address");
    }
    let set =
        |attribute: &&str| change.given.get(attribute).is_some_and(|value| !change.is_create() || *value != json!([]));
    ["mac_address", "port_security_enabled", "allowed_address_pairs"].into_iter().find(set).map_or(Ok(()), refuse)
}

fn parse_mac(attribute: &str, text: &str) -> Result<String> {
    let mac = text.to_lowercase().replace('-', ":");
    let octet = |octet: &str| octet.len() == 2 && octet.bytes().all(|digit| digit.is_ascii_hexdigit());
    if mac.len() == 17 && mac.split(':').all(octet) {
        return Ok(mac);
    }
    Err(invalid_attribute(attribute, format!("'{text}' is not a valid MAC address")))
}

fn assign_mac(neutron: &Neutron, change: &Change, port: &mut Value) -> Result<()> {
    let taken = |mac: &str| {
        let mut holders = neutron[Kind::Port].find("mac_address", mac);
        holders.any(|other| other["network_id"] == port["network_id"] && other["id"] != port["id"])
    };
    if change.gives("mac_address") {
        let mac = parse_mac("mac_address", port.text("mac_address"))?;
        if taken(&mac) {
            let network = port.text("network_id");
            let message =
                format!("Unable to complete operation for network {network}. The mac address {mac} is in use.");
            return Err(error(409, "MacAddressInUse", message));
        }
        port["mac_address"] = mac.into();
    } else if change.is_create() {
        let random = || format!("fa:16:3e:{:02x}:{:02x}:{:02x}", fastrand::u8(..), fastrand::u8(..), fastrand::u8(..));
        port["mac_address"] = std::iter::repeat_with(random).find(|mac| !taken(mac)).into();
    }
    Ok(())
}

fn check_address_pairs(port: &mut Value) -> Result<()> {
    let mut pairs = Vec::new();
    for pair in port.list("allowed_address_pairs") {
        let ip = pair.text("ip_address");
        let cidr = parse_cidr(ip)?;
        let ip = if ip.contains('/') { cidr.to_string() } else { cidr.addr().to_string() };
        let mac = parse_mac("allowed_address_pairs", pair["mac_address"].as_str().unwrap_or(port.text("mac_address")))?;
        let pair = json!({"ip_address": ip, "mac_address": mac});
        if pairs.contains(&pair) {
            let message = format!("Request contains duplicate address pair: mac_address {mac} ip_address {ip}.");
            return Err(error(400, "DuplicateAddressPairInRequest", message));
        }
        pairs.push(pair);
    }
    if pairs.len() > MOST_ADDRESS_PAIRS {
        let message = format!("The number of allowed address pair exceeds the maximum {MOST_ADDRESS_PAIRS}.");
        return Err(error(400, "AllowedAddressPairExhausted", message));
    }
    port["allowed_address_pairs"] = pairs.into();
    Ok(())
}

fn secure(neutron: &mut Neutron, change: &Change, port: &mut Value) -> Result<()> {
    for group in change.given.list("security_groups").iter().filter_map(Value::as_str) {
        neutron.visible(Kind::SecurityGroup, change.caller, group)?;
    }
    port.sort_strings("security_groups");
    if port.flag("port_security_enabled") {
        if change.is_create() && !change.gives("security_groups") {
            port["security_groups"] = json!([security_group::default_of(neutron, port.text("project_id"))]);
        }
        Ok(())
    } else if !port.list("allowed_address_pairs").is_empty() {
        let message = "Port Security must be enabled in order to have allowed address pairs on a port.";
        Err(error(409, "AddressPairAndPortSecurityRequired", message))
    } else if !change.given.list("security_groups").is_empty() {
        let message = "Port security must be enabled and port must have an IP address in order to use security groups.";
        Err(error(400, "PortSecurityAndIPRequiredForSecurityGroups", message))
    } else if !port.list("security_groups").is_empty() {
        let message = "Port has security group associated. Cannot disable port security or IP address until security group is removed.";
        Err(error(409, "PortSecurityPortHasSecurityGroup", message))
    } else {
        Ok(())
    }
}

fn bind(change: &Change, port: &mut Value) -> Result<()> {
    if change.old["binding:vif_type"] == "ovs" && change.old["binding:vnic_type"] != port["binding:vnic_type"] {
        let message = format!("Unable to complete operation on port {}, port is already bound.", port.text("id"));
        return Err(error(409, "PortBound", message));
    }
    let (vif_type, details) = match port.text("binding:host_id") {
        "" => ("unbound", json!({})),
        host if HOSTS.contains(&host) && port["binding:vnic_type"] == "normal" => ("ovs", json!({"port_filter": true})),
        _ => ("binding_failed", json!({})),
    };
    let mut profile = json!({});
    profile.merge(&port["binding:profile"]);
    if let Some(trusted) = port["trusted"].as_bool() {
        profile["trusted"] = trusted.into();
    }
    port.merge(&json!({"binding:vif_type": vif_type, "binding:vif_details": details, "binding:profile": profile}));
    Ok(())
}

fn dns_assignment(port: &Value, ip: &str) -> Value {
    let hostname = match port.text("dns_name") {
        "" => format!("host-{}", ip.replace(['.', ':'], "-")),
        name => name.to_owned(),
    };
    json!({"ip_address": ip, "hostname": hostname, "fqdn": format!("{hostname}.{DNS_DOMAIN}")})
}

fn release(neutron: &mut Neutron, port: &Value) -> Result<()> {
    let (id, owner) = (port.text("id"), port.text("device_owner"));
    let routed = [router::INTERFACE, router::GATEWAY].contains(&owner)
        && neutron[Kind::Router].get(port.text("device_id")).is_some();
    if routed || owner == floating_ip::OWNER {
        let message = format!("Port {id} cannot be deleted directly via the port API: has device owner {owner}.");
        return Err(error(409, "ServicePortInUse", message));
    }
    trunk::release_port(neutron, id)?;
    neutron.discard_port(id);
    Ok(())
}

impl Neutron {
    /// Deletes a port, whoever owns it.
    pub(super) fn discard_port(&mut self, id: &str) {
        if let Some(port) = self[Kind::Port].remove(id) {
            self.record_addresses(&port, false);
        }
        for floating_ip in self[Kind::FloatingIp].ids("port_id", id) {
            self.revise(Kind::FloatingIp, &floating_ip, &floating_ip::unassociated());
        }
    }
}

/// Creates one of Neutron's own ports. With null `fixed_ips`, it gets the default addresses.
pub fn create_service_port(
    cloud: &mut Cloud,
    project_id: &str,
    network_id: &str,
    device: (&str, &str),
    fixed_ips: &Value,
) -> Result<Value> {
    let (owner, id) = device;
    let given = json!({
        "network_id": network_id, "device_owner": owner, "device_id": id, "fixed_ips": fixed_ips,
        "port_security_enabled": false,
    });
    crud::insert(cloud, &cloud.keystone.admin(), Kind::Port, project_id, &given)
}
