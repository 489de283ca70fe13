//! Security group rules.

use serde_json::{Value, json};

use super::attribute::{POST, READ_ONLY, REQUIRED, Type, attribute, distinct};
use super::ipam::parse_cidr;
use super::kind::{Change, Kind, Spec};
use super::{Neutron, error};
use crate::openstack::{Cloud, Fields, Result};

#[rustfmt::skip]
const PROTOCOLS: [(&str, u8); 25] = [
    ("ah", 51), ("dccp", 33), ("egp", 8), ("esp", 50), ("gre", 47), ("hopopt", 0), ("icmp", 1), ("igmp", 2), ("ip", 0),
    ("ipip", 4), ("ipv6-encap", 41), ("ipv6-frag", 44), ("ipv6-icmp", 58), ("icmpv6", 58), ("ipv6-nonxt", 59),
    ("ipv6-opts", 60), ("ipv6-route", 43), ("ospf", 89), ("pgm", 113), ("rsvp", 46), ("sctp", 132), ("tcp", 6),
    ("udp", 17), ("udplite", 136), ("vrrp", 112),
];
const WITH_PORTS: [u8; 5] = [6, 17, 33, 132, 136];
const ICMP: [u8; 2] = [1, 58];
const IPV6_ONLY: [u8; 6] = [41, 43, 44, 58, 59, 60];

pub static SPEC: Spec = Spec {
    name: "security_group_rule",
    missing: ("SecurityGroupRuleNotFound", "Security group rule {} does not exist"),
    attributes: &[
        attribute("security_group_id", Type::Id, POST | REQUIRED),
        attribute("direction", Type::OneOf(&["ingress", "egress"]), POST | REQUIRED),
        attribute("ethertype", Type::OneOf(&["IPv4", "IPv6"]), POST),
        attribute("protocol", Type::MaybeText, POST),
        attribute("port_range_min", Type::Number, POST),
        attribute("port_range_max", Type::Number, POST),
        attribute("remote_ip_prefix", Type::MaybeText, POST),
        attribute("remote_group_id", Type::Id, POST),
        attribute("remote_address_group_id", Type::Id, READ_ONLY),
        attribute("normalized_cidr", Type::MaybeText, READ_ONLY),
        attribute("belongs_to_default_sg", Type::Flag(Some(false)), READ_ONLY),
    ],
    indexes: &["project_id", "security_group_id", "remote_group_id"],
    first_revision: 0,
    quota: 10_000,
    admit,
    release,
};

pub fn check_batch(rules: &[Value]) -> Result<()> {
    if rules.windows(2).any(|pair| pair[0]["security_group_id"] != pair[1]["security_group_id"]) {
        let message = "Only allowed to update rules for one security profile at a time";
        return Err(error(400, "SecurityGroupNotSingleGroupRules", message));
    }
    let repeated = |_| error(409, "DuplicateSecurityGroupRuleInPost", "Duplicate Security Group Rule in POST.");
    distinct(&rules.iter().map(identity).collect::<Vec<_>>()).map(drop).map_err(repeated)
}

fn protocol_number(rule: &Value) -> Option<u8> {
    let protocol = rule.text("protocol");
    PROTOCOLS.iter().find(|(name, _)| *name == protocol).map(|(_, number)| *number).or_else(|| protocol.parse().ok())
}

/// What makes two rules the same. The description does not count.
fn identity(rule: &Value) -> Value {
    let prefix = rule["remote_ip_prefix"].as_str().filter(|prefix| !["0.0.0.0/0", "::/0"].contains(prefix));
    let ethertype = rule["ethertype"].as_str().unwrap_or("IPv4");
    let ports = [&rule["port_range_min"], &rule["port_range_max"]];
    json!([rule["direction"], ethertype, protocol_number(rule), ports, prefix, rule["remote_group_id"]])
}

fn admit(cloud: &mut Cloud, change: &Change, rule: &mut Value) -> Result<()> {
    let neutron = &mut cloud.neutron;
    check_protocol(rule)?;
    check_ports(rule)?;
    if let Some(prefix) = rule["remote_ip_prefix"].as_str() {
        let (cidr, ethertype) = (parse_cidr(prefix)?, rule.text("ethertype"));
        if cidr.addr().is_ipv4() != (ethertype == "IPv4") {
            let message = format!("Conflicting value ethertype {ethertype} for CIDR {cidr}");
            return Err(error(400, "SecurityGroupRuleParameterConflict", message));
        }
        if !rule["remote_group_id"].is_null() {
            return Err(error(400, "SecurityGroupMultipleRemoteEntites", "Only one remote entity may be provided."));
        }
        rule.merge(&json!({"remote_ip_prefix": cidr.to_string(), "normalized_cidr": cidr.trunc().to_string()}));
    }
    if let Some(remote) = rule["remote_group_id"].as_str() {
        neutron.visible(Kind::SecurityGroup, change.caller, remote)?;
    }
    let group = neutron.visible(Kind::SecurityGroup, change.caller, rule.text("security_group_id"))?;
    rule["belongs_to_default_sg"] = (group["name"] == "default").into();
    let (group_id, own) = (rule.text("security_group_id"), identity(rule));
    if let Some(twin) =
        neutron[Kind::SecurityRule].find("security_group_id", group_id).find(|other| identity(other) == own)
    {
        let message = format!("Security group rule already exists. Rule id is {}.", twin.text("id"));
        return Err(error(409, "SecurityGroupRuleExists", message));
    }
    neutron.revise(Kind::SecurityGroup, group_id, &Value::Null);
    Ok(())
}

fn check_protocol(rule: &mut Value) -> Result<()> {
    let ipv6 = rule["ethertype"] == "IPv6";
    rule["protocol"] = match rule.text("protocol").to_lowercase().as_str() {
        "" | "any" => Value::Null,
        "icmp" | "icmpv6" if ipv6 => "ipv6-icmp".into(),
        "1" if ipv6 => "58".into(),
        protocol => protocol.into(),
    };
    match (rule["protocol"].as_str(), protocol_number(rule)) {
        (Some(protocol), None) => {
            let known = PROTOCOLS.map(|(name, _)| name).join("', '");
            let message = format!(
                "Security group rule protocol {protocol} not supported. Only protocol values (None, 'any', '{known}') \
                 and integer representations [0 to 255] are supported."
            );
            Err(error(400, "SecurityGroupRuleInvalidProtocol", message))
        }
        (Some(protocol), Some(number)) if !ipv6 && IPV6_ONLY.contains(&number) => {
            let message = format!("Invalid ethertype IPv4 for protocol {protocol}.");
            Err(error(400, "SecurityGroupEthertypeConflictWithProtocol", message))
        }
        _ => Ok(()),
    }
}

fn check_ports(rule: &mut Value) -> Result<()> {
    let (min, max) = (rule["port_range_min"].as_i64(), rule["port_range_max"].as_i64());
    let outside = |range: std::ops::RangeInclusive<i64>| min.into_iter().chain(max).find(|port| !range.contains(port));
    let (exception, message) = match protocol_number(rule) {
        _ if min.is_none() && max.is_none() => return Ok(()),
        None => ("SecurityGroupProtocolRequiredWithPorts", "Must also specify protocol if port range is given.".into()),
        Some(protocol) if WITH_PORTS.contains(&protocol) => match (outside(1..=65535), min.zip(max)) {
            (Some(port), _) => ("SecurityGroupInvalidPortValue", format!("Invalid value for port {port}")),
            (None, Some((1, 65535))) => {
                // Neutron stores the whole range as no range.
                rule.merge(&json!({"port_range_min": null, "port_range_max": null}));
                return Ok(());
            }
            (None, Some((min, max))) if min <= max => return Ok(()),
            _ => (
                "SecurityGroupInvalidPortRange",
                "For TCP/UDP protocols, port_range_min must be <= port_range_max".into(),
            ),
        },
        Some(protocol) if ICMP.contains(&protocol) => match (outside(0..=255), min) {
            (Some(value), _) => {
                ("SecurityGroupInvalidIcmpValue", format!("Invalid value for ICMP {value}. It must be 0 to 255."))
            }
            (None, None) => (
                "SecurityGroupMissingIcmpType",
                "ICMP code (port-range-max) is provided but ICMP type (port-range-min) is missing.".into(),
            ),
            (None, Some(_)) => return Ok(()),
        },
        Some(protocol) => (
            "SecurityGroupInvalidProtocolForPort",
            format!(
                "Ports cannot be specified for protocol {protocol}. Ports are only supported for DCCP, SCTP, TCP, UDP, UDPLITE."
            ),
        ),
    };
    Err(error(400, exception, message))
}

#[expect(clippy::unnecessary_wraps, reason = "every kind's hook has this signature")]
fn release(neutron: &mut Neutron, rule: &Value) -> Result<()> {
    neutron.revise(Kind::SecurityGroup, rule.text("security_group_id"), &Value::Null);
    Ok(())
}
