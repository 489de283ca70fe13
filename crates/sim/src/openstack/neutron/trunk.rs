//! Trunks and their subports.

use serde_json::{Value, json};

use super::attribute::{POST, READ_ONLY, REQUIRED, Type, WRITE, attribute};
use super::kind::{Change, Kind, Spec};
use super::segment::{SEGMENT, TYPE};
use super::{Neutron, column, error, invalid};
use crate::openstack::{Caller, Cloud, Error, Fields, Reply, Request, Result};

const SUBPORTS: Type = Type::Objects(&["port_id", "segmentation_type", "segmentation_id"]);

pub static SPEC: Spec = Spec {
    name: "trunk",
    missing: ("TrunkNotFound", "Trunk {} could not be found."),
    attributes: &[
        attribute("name", Type::Text, WRITE),
        attribute("port_id", Type::Id, POST | REQUIRED),
        attribute("admin_state_up", Type::Flag(Some(true)), WRITE),
        attribute("status", Type::OneOf(&["DOWN", "ACTIVE"]), READ_ONLY),
        attribute("sub_ports", SUBPORTS, POST),
    ],
    indexes: &["project_id", "name", "tags", "description", "port_id"],
    first_revision: 0,
    quota: -1,
    admit,
    release: |_, trunk| require_enabled(trunk),
};

fn admit(cloud: &mut Cloud, change: &Change, trunk: &mut Value) -> Result<()> {
    if change.is_create() {
        unused_port(&cloud.neutron, change.caller, trunk.text("port_id"))?;
        trunk["sub_ports"] = json!([]);
        trunk["sub_ports"] = with_subports(&cloud.neutron, change.caller, trunk, change.given.list("sub_ports"))?;
        activate(cloud, trunk.text("id"));
    }
    Ok(())
}

/// `add_subports` and `remove_subports`. Their reply is the trunk, with no key around it.
pub fn change_subports(cloud: &mut Cloud, request: &Request, id: &str, adding: bool) -> Result {
    let (neutron, caller) = (&mut cloud.neutron, &request.caller);
    let trunk = neutron.writable(request, Kind::Trunk, "update", id)?;
    let given =
        json!({"sub_ports": attribute("sub_ports", SUBPORTS, REQUIRED).convert(&request.json()?["sub_ports"])?});
    let given = given.list("sub_ports");
    let subports = if adding { with_subports(neutron, caller, trunk, given) } else { without_subports(trunk, given) }?;
    require_enabled(trunk)?;
    neutron.revise(Kind::Trunk, id, &json!({"sub_ports": subports, "status": "DOWN"}));
    let reply = Reply::ok(neutron.view(Kind::Trunk, caller, neutron.get(Kind::Trunk, id)?));
    activate(cloud, id);
    Ok(reply)
}

fn activate(cloud: &mut Cloud, id: &str) {
    let id = id.to_owned();
    let active = move |cloud: &mut Cloud| cloud.neutron.revise(Kind::Trunk, &id, &json!({"status": "ACTIVE"}));
    cloud.after(cloud.settings().transition_time, active);
}

fn require_enabled(trunk: &Value) -> Result<()> {
    if trunk.flag("admin_state_up") {
        return Ok(());
    }
    Err(error(409, "TrunkDisabled", format!("Trunk {} is currently disabled.", trunk.text("id"))))
}

fn without_subports(trunk: &Value, given: &[Value]) -> Result<Value> {
    let mut subports = trunk.list("sub_ports").to_vec();
    for port in column(given, "port_id") {
        let missing = format!("SubPort {port} on trunk {} could not be found.", trunk.text("id"));
        let index = subports.iter().position(|subport| subport["port_id"] == port);
        subports.remove(index.ok_or_else(|| error(404, "SubPortNotFound", missing))?);
    }
    Ok(subports.into())
}

fn with_subports(neutron: &Neutron, caller: &Caller, trunk: &Value, given: &[Value]) -> Result<Value> {
    let (id, parent) = (trunk.text("id"), trunk.text("port_id"));
    let most = &neutron.get(Kind::Network, neutron.get(Kind::Port, parent)?.text("network_id"))?["mtu"];
    let mut subports = trunk.list("sub_ports").to_vec();
    for (index, asked) in given.iter().enumerate() {
        check_against_earlier(asked, &given[..index])?;
        let port_id = asked.text("port_id");
        if port_id == parent {
            return Err(parent_in_use(parent));
        }
        let port = unused_port(neutron, caller, port_id)?;
        let (network_id, device) = (port.text("network_id"), port.text("device_id"));
        let network = neutron.get(Kind::Network, network_id)?;
        if network["mtu"].as_i64() > most.as_i64() {
            let mtu = &network["mtu"];
            let message =
                format!("MTU {mtu} of subport {port_id} cannot be greater than MTU {most} of trunk {parent}.");
            return Err(error(409, "SubPortMtuGreaterThanTrunkPortMtu", message));
        }
        let vlan = vlan_of(asked, network)?;
        if !device.is_empty() {
            let message = format!(
                "Unable to complete operation on port {port_id} for network {network_id}. Port already has an attached \
                 device {device}."
            );
            return Err(error(409, "PortInUse", message));
        }
        if subports.iter().any(|subport| subport["segmentation_id"] == vlan) {
            let message = format!("segmentation_type vlan and segmentation_id {vlan} already in use on trunk {id}.");
            return Err(error(409, "DuplicateSubPort", message));
        }
        subports.push(json!({"port_id": port_id, "segmentation_type": "vlan", "segmentation_id": vlan}));
    }
    Ok(subports.into())
}

fn check_against_earlier(asked: &Value, earlier: &[Value]) -> Result<()> {
    let (port, vlan) = (asked.text("port_id"), &asked["segmentation_id"]);
    if column(earlier, "port_id").any(|other| other == port) {
        return Err(invalid(format!("Non unique UUID for subport: '{port}'")));
    }
    let chosen = |subport: &Value| subport["segmentation_type"] != "inherit";
    if chosen(asked) && earlier.iter().any(|other| chosen(other) && other["segmentation_id"] == *vlan) {
        return Err(invalid(format!("Segmentation ID '{vlan}' for '{port}' is not unique")));
    }
    Ok(())
}

fn vlan_of(asked: &Value, network: &Value) -> Result<i64> {
    let (kind, id) = match asked["segmentation_type"].as_str() {
        Some("inherit") => (network[TYPE].as_str(), network[SEGMENT].as_i64().or(Some(0))),
        kind => (kind, asked["segmentation_id"].as_i64()),
    };
    match kind.zip(id) {
        Some(("vlan", id @ 1..=4094)) => Ok(id),
        Some(("vlan", id)) => Err(invalid(format!("Segmentation ID '{id}' is not in range"))),
        Some((kind, _)) => Err(invalid(format!("Unknown segmentation_type '{kind}'"))),
        None => Err(invalid(format!(
            "Invalid subport details '{asked}': missing segmentation information. Must specify both segmentation_id \
             and segmentation_type"
        ))),
    }
}

fn parent_in_use(port: &str) -> Error {
    let message = format!("Port {port} is currently in use and is not eligible for use as a parent port.");
    error(409, "ParentPortInUse", message)
}

/// The trunk that a port is in, and whether as its parent.
fn trunk_of<'a>(neutron: &'a Neutron, port: &str) -> Option<(&'a str, bool)> {
    neutron[Kind::Trunk].iter().find_map(|trunk| {
        let is_parent = trunk["port_id"] == port;
        let is_in = is_parent || column(trunk.list("sub_ports"), "port_id").any(|subport| subport == port);
        is_in.then(|| (trunk.text("id"), is_parent))
    })
}

fn unused_port<'a>(neutron: &'a Neutron, caller: &Caller, id: &str) -> Result<&'a Value> {
    match trunk_of(neutron, id) {
        Some((_, true)) => Err(parent_in_use(id)),
        Some(_) => Err(error(409, "TrunkPortInUse", format!("Port {id} is in use by another trunk."))),
        None => neutron.visible(Kind::Port, caller, id),
    }
}

/// Refuses the deletion of a port that is in a trunk.
pub fn release_port(neutron: &Neutron, id: &str) -> Result<()> {
    let (trunk, exception, role) = match trunk_of(neutron, id) {
        Some((trunk, true)) => (trunk, "PortInUseAsTrunkParent", "parent port"),
        Some((trunk, false)) => (trunk, "PortInUseAsSubPort", "subport"),
        None => return Ok(()),
    };
    Err(error(409, exception, format!("Port {id} is currently a {role} for trunk {trunk}.")))
}
