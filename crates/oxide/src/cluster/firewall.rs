//! The rule that opens the API port. The rack can only replace all of a VPC's rules at once.

use std::collections::BTreeSet;

use ipnet::IpNet;
use serde_json::{Value, json};

use super::plan::{Have, Part, Step, Want};
use super::spec::FirewallRule;
use crate::conditions::{no, yes};
use crate::names::Owner;

/// So that the rule is found after the spec has stopped asking for it.
pub const VPC_NOTE: &str = "firewallVPC";
pub const READY: &str = "FirewallRuleReady";
pub const FAILED: &str = "FirewallFailed";

/// That of the VPC's default rules, so that a user's deny rule wins.
const PRIORITY: u16 = 65534;
const READ_ONLY: [&str; 4] = ["id", "time_created", "time_modified", "vpc_id"];

fn wanted(want: &Want) -> Option<&FirewallRule> {
    want.spec.firewall_rule.as_ref().filter(|_| want.firewall_vpc.as_deref() == Some(&want.spec.vpc))
}

pub fn vpc_to_remember<'a>(want: &'a Want, have: &Have) -> Option<&'a str> {
    want.firewall_vpc.as_deref().filter(|_| wanted(want).is_some() || have.rule.is_some())
}

pub fn plan(want: &Want, have: &Have) -> Part {
    let updating = |steps| Part { steps, conditions: vec![no(READY, "Updating", "Waiting for the firewall rule")] };
    let rule = match wanted(want).map(|spec| rule(want, spec)).transpose() {
        Ok(rule) => rule,
        Err(message) => {
            return Part { steps: Vec::new(), conditions: vec![no(READY, "InvalidConfiguration", message)] };
        }
    };
    match (&rule, &have.rule) {
        (None, None) if want.spec.firewall_rule.is_none() => Part::default(),
        (None, None) => updating(Vec::new()),
        (Some(rule), Some(found)) if meaning(rule) == meaning(found) => {
            Part { steps: Vec::new(), conditions: vec![yes(READY, "RuleReady")] }
        }
        _ => updating(vec![Step::SetRule(rule)]),
    }
}

fn rule(want: &Want, spec: &FirewallRule) -> Result<Value, String> {
    let parse =
        |text: &String| text.parse::<IpNet>().map_err(|_| format!("allowedCIDRs has {text:?}, which is not a CIDR"));
    let networks =
        spec.allowed_cidrs.iter().map(|text| Ok(parse(text)?.trunc())).collect::<Result<BTreeSet<_>, String>>()?;
    let mut filters = json!({"protocols": [{"type": "tcp"}], "ports": [want.port.to_string()]});
    if !networks.is_empty() {
        filters["hosts"] = networks.iter().map(|net| json!({"type": "ip_net", "value": net.to_string()})).collect();
    }
    Ok(json!({
        "name": want.owner.spare_name("capi-api"),
        "description": want.owner.description(),
        "action": "allow",
        "direction": "inbound",
        "status": "enabled",
        "priority": PRIORITY,
        "targets": [{"type": "subnet", "value": want.spec.subnet}],
        "filters": filters,
    }))
}

/// What a rule does, whatever the order of its hosts and whether an unset filter is null or absent.
fn meaning(rule: &Value) -> impl PartialEq {
    let filters = &rule["filters"];
    let hosts = filters["hosts"].as_array().into_iter().flatten();
    let hosts: BTreeSet<_> =
        hosts.map(|host| host["value"].as_str().and_then(|net| net.parse::<IpNet>().ok())).collect();
    let settings = ["action", "direction", "status", "priority", "targets"].map(|field| &rule[field]);
    (settings, &filters["protocols"], &filters["ports"], hosts)
}

pub fn is_ours(owner: &Owner, rule: &Value) -> bool {
    rule["description"].as_str().is_some_and(|description| owner.owns(description))
}

/// The body that sets our rule, and sends every other back as it came.
pub fn replacement(owner: &Owner, mut rules: Vec<Value>, ours: Option<Value>) -> Value {
    rules.retain(|rule| !is_ours(owner, rule));
    for fields in rules.iter_mut().filter_map(Value::as_object_mut) {
        fields.retain(|name, _| !READ_ONLY.contains(&name.as_str()));
    }
    rules.extend(ours);
    json!({"rules": rules})
}
