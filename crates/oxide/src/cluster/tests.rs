use serde_json::{Value, json};

use super::firewall;
use super::plan::{Have, Member, Step, Want, assess, plan, teardown};
use crate::connection::decode;
use crate::names::owner;

const OURS: &str = "OxideCluster/ns/c [keelson token-c]";
const ADDRESS: &str = "203.0.113.5";

fn want(mut spec: Value) -> Want {
    for field in ["project", "vpc", "subnet"] {
        spec[field] = json!("default");
    }
    spec["credentialsRef"] = json!({"name": "s", "namespace": "ns"});
    Want {
        owner: owner("ns", "c"),
        host: spec["controlPlaneEndpoint"]["host"].as_str().map(str::to_owned),
        firewall_vpc: spec.get("apiServerFirewallRule").map(|_| "default".into()),
        spec: decode(&spec).unwrap(),
        port: 6443,
        terminating: false,
        provisioned: false,
        adopt: Vec::new(),
        inherited_ip: None,
        machines: Vec::new(),
        control_plane: Vec::new(),
    }
}

fn at(host: &str) -> Want {
    want(json!({"controlPlaneEndpoint": {"host": host}}))
}

fn with_policy(policy: &str) -> Want {
    want(json!({"controlPlaneAntiAffinityPolicy": policy}))
}

fn with_ip(description: &str, holder: Option<&str>) -> Have {
    let ip = json!({
        "id": "ip", "name": "capi-fip-ns-c", "description": description, "ip": ADDRESS,
        "instance_id": holder,
    });
    Have { ips: vec![decode(&ip).unwrap()], ..Have::default() }
}

fn with_group(description: &str) -> Have {
    let group = json!({"id": "g", "name": "capi-cp-ns-c", "description": description, "policy": "fail"});
    Have { groups: vec![decode(&group).unwrap()], ..with_ip(OURS, None) }
}

/// Machines `a`, `b` and so on, in these states.
fn add_machines(want: &mut Want, have: &mut Have, states: &[&str]) {
    for (id, state) in ["a", "b", "c"].into_iter().zip(states) {
        let (name, instance_id) = (id.into(), id.into());
        want.control_plane.push(Member { name, instance_id, draining: false, deleting: false, has_node: true });
        have.states.insert(id.into(), decode(&json!(state)).unwrap());
    }
}

fn describe(steps: impl IntoIterator<Item = Step>) -> String {
    let word = |step| match step {
        Step::Create { body, .. } => format!("create {}", body["name"].as_str().unwrap()),
        Step::Mark { id, .. } => format!("mark {id}"),
        Step::Delete { id, .. } => format!("delete {id}"),
        Step::Stop { instance } => format!("stop {instance}"),
        Step::Detach { .. } => "detach".into(),
        Step::Attach { instance, .. } => format!("attach {instance}"),
        Step::SetRule(rule) => if rule.is_some() { "set rule" } else { "remove rule" }.into(),
    };
    steps.into_iter().map(word).collect::<Vec<String>>().join(", ")
}

fn steps(want: &Want, have: &Have) -> String {
    describe(plan(want, have).changes.iter().map(|change| decode(&change.request).unwrap()))
}

fn deletions(want: &Want, have: &Have) -> String {
    describe(teardown(want, have).unwrap())
}

fn condition(want: &Want, have: &Have, name: &str) -> (&'static str, String) {
    let found = assess(want, have, &Value::Null).conditions.into_iter().find(|it| it.name == name).unwrap();
    (found.reason, found.message)
}

#[test]
fn the_endpoint_follows_the_state_of_its_holder() {
    for (states, expected) in [
        (["running", "running", "running"], ""),
        (["stopped", "starting", "running"], "detach, attach c"),
        (["stopped", "stopped", "failed"], "detach"),
        (["failed", "running", "running"], "stop a, detach, attach b"),
        (["failed", "stopped", "stopped"], ""),
        (["stopping", "running", "running"], ""),
    ] {
        let (mut want, mut have) = (at(ADDRESS), with_ip(OURS, Some("a")));
        add_machines(&mut want, &mut have, &states);
        assert_eq!(steps(&want, &have), expected, "{states:?}");
    }
}

#[test]
fn a_draining_holder_gives_way_to_a_machine_that_has_joined() {
    let (mut want, mut have) = (at(ADDRESS), with_ip(OURS, Some("a")));
    add_machines(&mut want, &mut have, &["running"; 3]);
    (want.control_plane[0].draining, want.control_plane[1].has_node) = (true, false);
    assert_eq!(steps(&want, &have), "detach, attach c");
    want.control_plane[2].draining = true;
    assert_eq!(steps(&want, &have), "");
    want.control_plane[0].deleting = true;
    assert_eq!(steps(&want, &have), "detach, attach b");
}

#[test]
fn a_supplied_address_is_used_and_kept_and_not_taken_from_a_stranger() {
    for mut want in [at(ADDRESS), want(json!({"floatingIP": "capi-fip-ns-c"}))] {
        let mut have = with_ip("", None);
        add_machines(&mut want, &mut have, &["running"]);
        assert_eq!((&*steps(&want, &have), &*deletions(&want, &have)), ("attach a", ""));
        have.ips[0].instance_id = Some("stranger".into());
        assert_eq!(steps(&want, &have), "");
        assert_eq!(condition(&want, &have, "FloatingIPAttached").0, "HeldByAnotherInstance");
    }
}

#[test]
fn the_address_of_capox_is_ours_and_that_of_a_copy_is_not() {
    let inherited = Want { inherited_ip: Some("capi-fip-ns-c".into()), ..at(ADDRESS) };
    assert_eq!(deletions(&inherited, &with_ip("", Some("a"))), "detach, delete ip");
    let copied = with_ip("OxideCluster/ns/original [keelson other]", None);
    assert_eq!((condition(&inherited, &copied, "Ready").0, &*deletions(&inherited, &copied)), ("AdoptionRequired", ""));
}

#[test]
fn a_dns_name_needs_no_floating_ip_and_gets_the_default_port() {
    let (want, have) = (at("api.example"), Have::default());
    let assessment = assess(&want, &have, &Value::Null);
    assert_eq!((assessment.available, &*steps(&want, &have)), (true, ""));
    assert_eq!(assessment.spec["controlPlaneEndpoint"], json!({"host": "api.example", "port": 6443}));
}

#[test]
fn a_strangers_group_blocks_provisioning_until_it_is_adopted() {
    let (want, have) = (with_policy("fail"), with_group("by hand"));
    assert_eq!((&*steps(&want, &have), &*deletions(&want, &have)), ("", "delete ip"));
    let (reason, message) = condition(&want, &have, "Ready");
    assert!(reason == "AdoptionRequired" && message.ends_with("keelson.dev/adopt: g"), "{message}");
    assert!(assess(&Want { provisioned: true, ..with_policy("fail") }, &have, &Value::Null).available);
    assert_eq!(steps(&Want { adopt: vec!["g".into()], ..want }, &have), "mark g");
}

#[test]
fn what_another_cluster_owns_is_not_adopted_even_when_told() {
    let theirs = "OxideCluster/ns/original [keelson other]";
    let told = |want| Want { adopt: vec!["g".into(), "ip".into()], ..want };
    let own_group = steps(&told(with_policy("fail")), &with_group(theirs));
    assert_eq!(own_group, format!("create {}", owner("ns", "c").spare_name("capi-cp")));
    let (want, have) = (told(at(ADDRESS)), with_ip(theirs, None));
    assert_eq!((&*steps(&want, &have), &*deletions(&want, &have)), ("", ""));
    assert!(condition(&want, &have, "Ready").1.contains("belongs to another OxideCluster"));
}

#[test]
fn an_unwanted_group_goes_once_it_is_empty_or_with_the_cluster() {
    let (want, mut have) = (want(json!({})), with_group(OURS));
    assert_eq!(steps(&want, &have), "delete g");
    have.joined.push("a".into());
    assert_eq!((&*steps(&want, &have), &*deletions(&want, &have)), ("", "delete g, delete ip"));
}

#[test]
fn a_changed_policy_and_machines_outside_are_reported_beside_ready() {
    let (mut want, mut have) = (with_policy("allow"), with_group(OURS));
    add_machines(&mut want, &mut have, &["running"; 3]);
    have.joined.push("b".into());
    assert_eq!(condition(&want, &have, "AntiAffinityPolicyApplied").0, "PolicyImmutable");
    let counted = condition(&want, &have, "AntiAffinityGroupJoined").1;
    assert_eq!(counted, "2 of 3 control plane machines are outside the group: a, c");
    let assessment = assess(&want, &have, &Value::Null);
    assert!(assessment.available);
    assert_eq!(assessment.fields["antiAffinityGroup"]["policy"], "fail");
}

#[test]
fn the_rule_is_compared_as_parsed_and_leaves_others_alone() {
    let want = want(json!({"apiServerFirewallRule": {"allowedCIDRs": ["2001:DB8:0::/32", "10.1.2.3/8"]}}));
    let mut have = with_ip(OURS, None);
    let Step::SetRule(Some(mut rule)) = decode(&plan(&want, &have).changes[0].request).unwrap() else { panic!() };
    rule["filters"]["hosts"] =
        json!([{"type": "ip_net", "value": "2001:db8::/32"}, {"type": "ip_net", "value": "10.0.0.0/8"}]);
    have.rule = Some(rule.clone());
    assert_eq!(steps(&want, &have), "");

    let other = json!({"id": "1", "name": "x", "description": "", "filters": {"new": 1}});
    let expected = json!({"rules": [{"name": "x", "description": "", "filters": {"new": 1}}]});
    assert_eq!(firewall::replacement(&want.owner, vec![rule, other], None), expected);
}
