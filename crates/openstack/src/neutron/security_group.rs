use keelson_engine::{Guard, Needs};

use super::{CommonFilter, collection, in_project, update};
use crate::framework::prelude::*;

pub(crate) struct SecurityGroup;

const RULES: &str = "security-group-rules";
const PLAIN: Descriptor = descriptor!(SECURITY_GROUP, "securitygroup", "securitygroups");
/// Neutron would delete a remote group, and with it the rules that name it.
const REMOTE_GUARD: Guard = Guard { finalizer: "keelson.dev/remote-group", manager: "keelson-remote-group" };

one_of!(Direction: "ingress egress");
one_of!(Ethertype: "IPv4 IPv6");
one_of!(Protocol: "ah dccp egp esp gre icmp icmpv6 igmp ipip ipv6-encap ipv6-frag ipv6-icmp ipv6-nonxt ipv6-opts \
                   ipv6-route ospf pgm rsvp sctp tcp udp udplite vrrp");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Spec {
    name: Option<Name>,
    description: Option<Description>,
    #[serde(default)]
    tags: Tags,
    /// Whether replies to allowed traffic are allowed too.
    #[schemars(transform = immutable)]
    stateful: Option<bool>,
    /// The complete set of rules. All others are deleted, Neutron's default egress rules included.
    #[schemars(length(max = 256))]
    rules: Option<Vec<RuleSpec>>,
    /// The Project to create the group in.
    #[schemars(transform = immutable)]
    project_ref: Option<Ref>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(
    extend("minProperties" = 1),
    transform = Rule(
        "!has(self.portRange) || self.portRange.min <= self.portRange.max || \
         (has(self.protocol) && !(self.protocol in ['tcp', 'udp', 'dccp', 'sctp', 'udplite']))",
        "portRange.max should be equal or greater than portRange.min"
    ),
    transform = Rule(
        "!has(self.portRange) || (self.portRange.min <= 255 && self.portRange.max <= 255) || \
         (has(self.protocol) && !(self.protocol in ['icmp', 'icmpv6']))",
        "for ICMP, portRange.min (the type) and portRange.max (the code) must be between 0 and 255"
    ),
    transform = Rule(
        "!has(self.remoteIPPrefix) || !has(self.remoteGroupRef)",
        "remoteIPPrefix and remoteGroupRef are mutually exclusive"
    )
)]
struct RuleSpec {
    description: Option<Description>,
    /// Needed to create the rule.
    direction: Option<Direction>,
    ethertype: Ethertype,
    /// Every protocol when unset.
    protocol: Option<Protocol>,
    /// The ports, or the ICMP type and code.
    port_range: Option<PortRange>,
    /// The other end of the traffic. Anywhere when this and `remoteGroupRef` are unset.
    #[serde(rename = "remoteIPPrefix")]
    remote_ip_prefix: Option<Cidr>,
    /// A SecurityGroup whose ports are the other end of the traffic. It may be this one, or one that names this one.
    remote_group_ref: Option<Ref>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
struct PortRange {
    #[schemars(range(min = 0, max = 65535))]
    min: i32,
    #[schemars(range(min = 0, max = 65535))]
    max: i32,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
pub(crate) struct Observed {
    #[serde(skip_serializing)]
    id: String,
    name: String,
    description: IfSet,
    #[serde(rename(serialize = "projectID"))]
    project_id: String,
    tags: Vec<String>,
    stateful: bool,
    #[serde(rename(deserialize = "security_group_rules"))]
    rules: Vec<ObservedRule>,
    revision_number: Unreported<Option<i64>>,
    created_at: Time,
    updated_at: Time,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all(serialize = "camelCase"))]
struct ObservedRule {
    id: String,
    description: String,
    direction: String,
    ethertype: String,
    protocol: String,
    port_range: IfSet<PortRange>,
    #[serde(rename(serialize = "remoteIPPrefix"))]
    remote_ip_prefix: String,
    #[serde(rename(serialize = "remoteGroupID"))]
    remote_group_id: String,
    #[serde(skip_serializing)]
    remote_address_group_id: String,
}

/// What Neutron looks at when it calls two rules the same.
#[derive(PartialEq)]
struct Traffic<'a> {
    ethertype: &'a str,
    protocol: &'a str,
    ports: PortRange,
    remote: String,
}

impl<'a> Traffic<'a> {
    fn new(ethertype: &'a str, protocol: &'a str, ports: PortRange, remote: &str) -> Self {
        // Neutron stores one name for ICMP over IPv6, and no range for a range of every port.
        let protocol =
            if ethertype == "IPv6" && matches!(protocol, "icmp" | "icmpv6") { "ipv6-icmp" } else { protocol };
        let ports = if ports == (PortRange { min: 1, max: 65535 }) { PortRange::default() } else { ports };
        let remote = if remote.ends_with("/0") { String::new() } else { network_of(remote) };
        Self { ethertype, protocol, ports, remote }
    }
}

impl RuleSpec {
    fn traffic(&self) -> Traffic<'_> {
        let (protocol, remote) = (self.protocol.as_deref(), self.remote_ip_prefix.as_deref());
        let ports = self.port_range.unwrap_or_default();
        Traffic::new(&self.ethertype, protocol.unwrap_or_default(), ports, remote.unwrap_or_default())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum RemoteGroup<'a> {
    None,
    Id(&'a str),
    /// The name of an object that has no group yet. It may stand for any.
    Awaited(&'a str),
}

/// A rule of the spec, with its reference resolved.
struct Wanted<'a> {
    rule: &'a RuleSpec,
    remote: RemoteGroup<'a>,
}

impl Wanted<'_> {
    fn is_awaited(&self) -> bool {
        matches!(self.remote, RemoteGroup::Awaited(_))
    }

    fn allows_the_same(&self, have: &ObservedRule) -> bool {
        let same_group = match self.remote {
            RemoteGroup::None => have.remote_group_id.is_empty(),
            RemoteGroup::Id(id) => have.remote_group_id == id,
            RemoteGroup::Awaited(_) => !have.remote_group_id.is_empty(),
        };
        self.rule.traffic() == Traffic::new(&have.ethertype, &have.protocol, *have.port_range, &have.remote_ip_prefix)
            && self.rule.direction.as_deref().is_none_or(|direction| direction == have.direction)
            && same_group
            && have.remote_address_group_id.is_empty()
    }

    fn matches(&self, have: &ObservedRule) -> bool {
        let described = self.rule.description.as_deref().is_none_or(|text| text == have.description);
        self.allows_the_same(have) && (described || self.is_awaited())
    }

    fn attributes(&self, group: &str) -> Result<Value, Halt> {
        let no_direction = || Halt::invalid("invalid configuration creating resource: a new rule needs a direction");
        let (rule, ports) = (self.rule, self.rule.port_range.unwrap_or_default());
        Ok(attributes(json!({
            "security_group_id": group,
            "description": rule.description,
            "direction": rule.direction.as_ref().ok_or_else(no_direction)?,
            "ethertype": rule.ethertype,
            "protocol": rule.protocol,
            "port_range_min": IfSet(ports.min),
            "port_range_max": IfSet(ports.max),
            "remote_ip_prefix": rule.remote_ip_prefix,
            "remote_group_id": if let RemoteGroup::Id(id) = self.remote { Some(id) } else { None },
        })))
    }
}

impl Spec {
    /// Of two entries that allow the same traffic, Neutron can hold only the first.
    fn distinct_rules<'a>(&'a self, inputs: &'a Inputs, own_id: &'a str) -> Vec<Wanted<'a>> {
        let mut distinct: Vec<Wanted<'a>> = Vec::new();
        for rule in self.rules.iter().flatten() {
            let remote = match rule.remote_group_ref.as_deref() {
                None => RemoteGroup::None,
                Some(name) if name == inputs.name => RemoteGroup::Id(own_id),
                Some(name) => inputs.id(SECURITY_GROUP, name).map_or(RemoteGroup::Awaited(name), RemoteGroup::Id),
            };
            let same = |kept: &Wanted<'_>| {
                kept.remote == remote && kept.rule.direction == rule.direction && kept.rule.traffic() == rule.traffic()
            };
            if !distinct.iter().any(same) {
                distinct.push(Wanted { rule, remote });
            }
        }
        distinct
    }
}

impl OpenStackKind for SecurityGroup {
    const DESCRIPTOR: Descriptor = Descriptor { guards: &[PLAIN.guards[0], REMOTE_GUARD], ..PLAIN };
    const DESCRIPTION: &'static str = "A Neutron security group with its rules.";
    const COLLECTION: Collection =
        collection("security-groups", "security_group", "security_groups").normalized(gather_port_ranges);
    type Spec = Spec;
    type Filter = CommonFilter;
    type Observed = Observed;

    fn name(spec: &Spec) -> Option<&str> {
        spec.name.as_deref()
    }

    fn references(spec: &Spec, references: &mut References) {
        // Rules are added to a group that exists, and need only the other's ID, so two groups can name each other.
        let remote = |name: &Ref| Reference {
            mutual: true,
            ..Reference::to(SECURITY_GROUP, &**name).at(Stage::Update).needing(Needs::Id).guarded(REMOTE_GUARD)
        };
        let names = spec.rules.iter().flatten().flat_map(|rule| &rule.remote_group_ref);
        references.guarded(PROJECT, &spec.project_ref).others(names.map(remote));
    }

    fn filter_references(filter: &CommonFilter, references: &mut References) {
        references.unguarded(PROJECT, &filter.project_ref);
    }

    fn search(filter: &CommonFilter, inputs: &Inputs) -> Result<Query, Halt> {
        filter.query(inputs)
    }

    fn identity(want: &Want<'_, Spec>) -> Result<Identity, Halt> {
        let query = in_project(want, want.spec.project_ref.as_ref())?.exact("name", want.name);
        Ok(named(want.name, &query.local("stateful", want.spec.stateful)))
    }

    fn create(want: &Want<'_, Spec>, _token: &str) -> Result<Value, Halt> {
        Ok(attributes(json!({
            "name": want.name,
            "description": want.spec.description,
            "project_id": want.id(PROJECT, want.spec.project_ref.as_ref())?,
            "stateful": want.spec.stateful,
        })))
    }

    fn plan(want: &Want<'_, Spec>, id: &str, have: &Observed) -> Result<Plan, Halt> {
        let spec = want.spec;
        let diff = Diff::of_names((want.name, spec.description.as_deref()), (&have.name, &have.description));
        let mut plan = update(&Self::COLLECTION, id, have.revision_number.0, diff, (&spec.tags, &have.tags));

        let wanted = spec.distinct_rules(want.inputs, id);
        let missing =
            wanted.iter().filter(|want| !want.is_awaited() && !have.rules.iter().any(|have| want.matches(have)));
        let missing: Vec<_> = missing.map(|rule| rule.attributes(id)).collect::<Result<_, _>>()?;
        let unwanted = have.rules.iter().filter(|have| !wanted.iter().any(|want| want.matches(have)));
        // New rules come before old ones go, so traffic never stops, unless an old one would make a new one a repeat.
        let (in_the_way, obsolete): (Vec<_>, Vec<_>) =
            unwanted.partition(|have| wanted.iter().any(|want| want.allows_the_same(have)));
        let remove = |rule: &ObservedRule| change("rules", rule, (), Call::delete(&[RULES, &rule.id]));
        plan.changes.extend(in_the_way.into_iter().map(remove));
        if !missing.is_empty() {
            plan.changes.push(change(
                "rules",
                (),
                &missing,
                Call::post(&[RULES], json!({"security_group_rules": missing})),
            ));
        }
        plan.changes.extend(obsolete.into_iter().map(remove));
        Ok(plan)
    }

    fn assess(spec: Option<&Spec>, inputs: &Inputs, have: &mut Observed) -> Assessment {
        let with_rules = spec.filter(|spec| spec.rules.is_some());
        available_if(with_rules.is_none_or(|spec| spec.distinct_rules(inputs, &have.id).len() == have.rules.len()))
    }
}

fn gather_port_ranges(group: &mut Value) {
    let rules = group.get_mut("security_group_rules").and_then(Value::as_array_mut);
    for rule in rules.into_iter().flatten().filter(|rule| rule.is_object()) {
        let [min, max] = ["port_range_min", "port_range_max"].map(|bound| rule[bound].as_i64().unwrap_or(0));
        rule["port_range"] = json!({"min": min, "max": max});
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::{planned, ready};

    fn plan(rules: &Value, mut have: Value) -> Vec<String> {
        have["id"] = "old".into();
        have["direction"] = "ingress".into();
        let mut group = json!({"name": "it", "security_group_rules": [have]});
        gather_port_ranges(&mut group);
        let inputs = Inputs { name: "it".into(), ..ready(&[(SECURITY_GROUP, "db"), (SECURITY_GROUP, "web")]) };
        planned::<SecurityGroup>(&json!({"rules": rules}), &inputs, &group)
    }

    fn tcp(port: u16) -> Value {
        json!({"direction": "ingress", "ethertype": "IPv4", "protocol": "tcp", "portRange": {"min": port, "max": port}})
    }

    fn ssh() -> Value {
        json!({"ethertype": "IPv4", "protocol": "tcp", "port_range_min": 22, "port_range_max": 22})
    }

    #[test]
    fn a_new_rule_beside_an_old_one_gets_its_own_ports() {
        let calls = plan(&json!([tcp(22), tcp(80)]), ssh());
        assert!(
            matches!(&calls[..], [only] if only.contains(r#""port_range_max":80,"port_range_min":80"#)),
            "{calls:?}"
        );
    }

    #[test]
    fn a_rule_with_a_remote_group_is_replaced_after_its_successor_exists() {
        let mut have = ssh();
        have["remote_group_id"] = "other".into();
        let calls = plan(&json!([tcp(22)]), have);
        assert!(calls[0].starts_with("POST") && calls[1] == "DELETE security-group-rules/old", "{calls:?}");
    }

    #[test]
    fn a_remote_group_is_part_of_a_rule() {
        let from = |name: &str| {
            let (mut rule, mut have) = (tcp(22), ssh());
            (rule["remoteGroupRef"], have["remote_group_id"]) = (name.into(), "web".into());
            plan(&json!([rule]), have)
        };
        assert_eq!([from("web"), from("not-ready")], [[""; 0]; 2]);
        for (name, id) in [("db", "db"), ("it", "id")] {
            let calls = from(name);
            assert!(calls[0].contains(&format!(r#""remote_group_id":"{id}""#)) && calls.len() == 2, "{calls:?}");
        }
    }

    #[test]
    fn a_rule_is_never_opened_to_all_while_its_remote_group_is_awaited() {
        let mut rule = tcp(22);
        rule["remoteGroupRef"] = "not-ready".into();
        assert_eq!(plan(&json!([rule]), ssh()), ["DELETE security-group-rules/old"]);
    }

    #[test]
    fn a_new_description_removes_the_old_rule_first() {
        let mut rule = tcp(22);
        rule["description"] = "ssh".into();
        let calls = plan(&json!([rule]), ssh());
        assert!(calls[0] == "DELETE security-group-rules/old" && calls[1].starts_with("POST"), "{calls:?}");
    }

    #[test]
    fn neutrons_spelling_is_no_change() {
        let rule = json!({"direction": "ingress", "ethertype": "IPv6", "protocol": "icmpv6", "remoteIPPrefix": "2001:DB8::1/32"});
        let have = json!({"ethertype": "IPv6", "protocol": "ipv6-icmp", "remote_ip_prefix": "2001:db8::/32"});
        assert_eq!(plan(&json!([rule, rule]), have), [""; 0]);
    }
}
