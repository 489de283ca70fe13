//! A network's provider segments. One shows as three top-level attributes, and several as the list `segments`.

use serde_json::{Value, json};

use super::attribute::{POST, Type, attribute};
use super::kind::{Change, Kind};
use super::{Neutron, error, invalid};
use crate::openstack::{Fields, Result, Site};

pub const TYPE: &str = "provider:network_type";
pub const PHYSICAL: &str = "provider:physical_network";
pub const SEGMENT: &str = "provider:segmentation_id";
pub const SEGMENTS: &str = "segments";
const ATTRIBUTES: [&str; 3] = [TYPE, PHYSICAL, SEGMENT];

/// Reserves the network's segments, and returns the largest MTU that they all carry.
pub fn admit(neutron: &Neutron, site: &Site, change: &Change, network: &mut Value) -> Result<i64> {
    if !change.is_create() && [TYPE, PHYSICAL].iter().any(|field| network[field] != change.old[field]) {
        return Err(invalid("Plugin does not support updating provider attributes"));
    }
    let segments = if change.is_create() {
        let mut reserved = Vec::new();
        for wanted in requested(site, network)? {
            reserved.push(reserve(neutron, site, wanted, &reserved)?);
        }
        reserved
    } else if network[SEGMENT] == change.old[SEGMENT] {
        // Neutron accepts `segments` in an update, and ignores it.
        of(change.old).to_vec()
    } else {
        vec![reserve(neutron, site, network, &[])?]
    };
    let overhead = |segment: &Value| match segment.text(TYPE) {
        "geneve" => 58,
        "vxlan" => 50,
        _ => 0,
    };
    let mtu = site.physical_mtu - segments.iter().map(overhead).max().unwrap_or(0);
    if let Some(fields) = network.as_object_mut() {
        fields.retain(|field, _| field != SEGMENTS && !ATTRIBUTES.contains(&field.as_str()));
    }
    match segments.as_slice() {
        [only] => ATTRIBUTES.iter().for_each(|field| network[field] = only[field].clone()),
        _ => network[SEGMENTS] = segments.into(),
    }
    Ok(mtu)
}

fn of(network: &Value) -> &[Value] {
    match network.list(SEGMENTS) {
        [] => std::slice::from_ref(network),
        segments => segments,
    }
}

fn requested<'a>(site: &Site, network: &'a Value) -> Result<&'a [Value]> {
    let listed = network.list(SEGMENTS);
    if !listed.is_empty() && ATTRIBUTES.iter().any(|field| !network[field].is_null()) {
        let message = "Segments and provider values cannot both be set.";
        return Err(error(400, "SegmentsSetInConjunctionWithProviders", message));
    }
    if listed.len() == 1 && !site.takes_lone_segment {
        return Err(invalid("a single segment has to be given as provider attributes"));
    }
    let is_complete = |segment: &Value| segment[TYPE] == "flat" || !segment[SEGMENT].is_null();
    if listed.iter().enumerate().any(|(index, segment)| is_complete(segment) && listed[..index].contains(segment)) {
        return Err(error(400, "SegmentsContainDuplicateEntry", "Duplicate segment entry in request."));
    }
    Ok(of(network))
}

/// Completes one segment. `siblings` are those that the same request has reserved already.
fn reserve(neutron: &Neutron, site: &Site, wanted: &Value, siblings: &[Value]) -> Result<Value> {
    let id = attribute(SEGMENT, Type::Number, POST).convert(&wanted[SEGMENT])?.as_i64();
    let mut physical = wanted[PHYSICAL].as_str().filter(|name| !name.is_empty());
    let kind = match wanted[TYPE].as_str() {
        None if physical.is_none() && id.is_none() => "geneve",
        None => return Err(invalid("network_type required")),
        Some(kind) => kind,
    };
    if kind == "vlan" && id.is_none() {
        physical = physical.or(site.physical_networks.first().map(String::as_str));
    }
    let most = highest_id(site, kind, physical)?;
    let is_taken = |id: Option<i64>| {
        let mut segments = neutron[Kind::Network].iter().flat_map(of).chain(siblings);
        segments.any(|it| it[TYPE] == kind && it[SEGMENT].as_i64() == id && it[PHYSICAL].as_str() == physical)
    };
    let id = match id {
        Some(id) if !(1..=most).contains(&id) => {
            return Err(invalid(format!("segmentation_id {id} is out of range for a {kind} provider network")));
        }
        None if kind == "local" => None,
        None if kind == "vlan" => (100..=most).find(|free| !is_taken(Some(*free))),
        None if most > 0 => Some(fastrand::i64(1..=most)),
        _ if is_taken(id) => {
            let physical = physical.unwrap_or_default();
            let (exception, what) = match (kind, id) {
                ("vlan", Some(id)) => ("VlanIdInUse", format!("network. The VLAN {id} on physical network {physical}")),
                (_, Some(id)) => ("TunnelIdInUse", format!("network. The tunnel ID {id}")),
                (_, None) => ("FlatNetworkInUse", format!("flat network. Physical network {physical}")),
            };
            return Err(error(409, exception, format!("Unable to create the {what} is in use.")));
        }
        id => id,
    };
    Ok(json!({TYPE: kind, PHYSICAL: physical, SEGMENT: id}))
}

/// Checks that the type goes with the physical network. A type without segmentation IDs gives 0.
fn highest_id(site: &Site, kind: &str, physical: Option<&str>) -> Result<i64> {
    let is_known = |name: &str| site.physical_networks.iter().any(|known| known == name);
    match (kind, physical) {
        ("flat", None) => Err(invalid("physical_network required for flat provider network")),
        ("vlan", None) => Err(invalid("segmentation_id requires physical_network for VLAN provider network")),
        ("flat", Some(name)) if !site.any_flat_network && !is_known(name) => {
            Err(invalid(format!("physical_network '{name}' unknown for flat provider network")))
        }
        ("vlan", Some(name)) if !is_known(name) => {
            Err(invalid(format!("physical_network '{name}' unknown for VLAN provider network")))
        }
        ("geneve" | "vxlan" | "local", Some(_)) => Err(invalid(format!("{PHYSICAL} specified for {kind} network"))),
        ("flat" | "local", _) => Ok(0),
        ("vlan", _) => Ok(4094),
        ("geneve" | "vxlan", _) => Ok((1 << 24) - 1),
        _ => Err(invalid(format!("network_type value '{kind}' not supported"))),
    }
}
