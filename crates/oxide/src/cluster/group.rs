//! The control plane's anti-affinity group.

use keelson_engine::status::Condition;
use serde_json::json;

use super::plan::{ADOPTION_REQUIRED, Have, Part, Step, Want, how_to_adopt};
use super::spec::GroupStatus;
use crate::client::model::{GROUPS, Group};
use crate::conditions::{no, yes};

const PREFIX: &str = "capi-cp";

pub const READY: &str = "AntiAffinityGroupReady";
const APPLIED: &str = "AntiAffinityPolicyApplied";
const JOINED: &str = "AntiAffinityGroupJoined";
pub const FAILED: &str = "GroupFailed";
pub const POLICY_IMMUTABLE: &str = "PolicyImmutable";

pub fn ours<'a>(want: &Want, have: &'a Have) -> Option<&'a Group> {
    have.groups.iter().find(|group| want.owner.owns(&group.named.description))
}

pub fn status(want: &Want, have: &Have) -> Option<GroupStatus> {
    let Group { named, policy } = ours(want, have)?.clone();
    Some(GroupStatus { id: named.id, name: named.name, policy })
}

pub fn plan(want: &Want, have: &Have) -> Part {
    match (want.spec.policy.as_deref(), ours(want, have)) {
        (None, None) => Part::default(),
        // The rack would delete a group that is in use, and its members could then share a sled.
        (None, Some(group)) => {
            let delete = Step::Delete { collection: GROUPS.into(), id: group.named.id.clone() };
            let message = format!("The group is deleted once it is empty. Members left: {}", have.joined.len());
            Part {
                steps: have.joined.is_empty().then_some(delete).into_iter().collect(),
                conditions: vec![no(READY, "Retiring", message)],
            }
        }
        (Some(policy), None) => obtain(want, have, policy),
        (Some(policy), Some(group)) => Part {
            steps: Vec::new(),
            conditions: vec![yes(READY, "GroupReady"), applied(policy, group), joined(want, have)],
        },
    }
}

fn obtain(want: &Want, have: &Have, policy: &str) -> Part {
    let pending = |step| Part { steps: vec![step], conditions: vec![no(READY, "Creating", "Waiting for the group")] };
    if let Some(told) = have.groups.iter().find(|group| want.adopts(&group.named)) {
        return pending(want.mark(GROUPS, &told.named));
    }
    let name = match have.groups.iter().find(|group| group.named.name == want.owner.name(PREFIX)) {
        None => want.owner.name(PREFIX),
        Some(group) if want.owner.is_neighbours(&group.named.description) => want.owner.spare_name(PREFIX),
        Some(group) => {
            let refusal = no(READY, ADOPTION_REQUIRED, how_to_adopt(want, "anti-affinity group", &group.named));
            return Part { steps: Vec::new(), conditions: vec![refusal] };
        }
    };
    let body =
        json!({"name": name, "description": want.owner.description(), "policy": policy, "failure_domain": "sled"});
    pending(Step::Create { collection: GROUPS.into(), body })
}

fn applied(policy: &str, group: &Group) -> Condition {
    if group.policy == policy {
        return yes(APPLIED, "PolicyApplied");
    }
    let message = format!(
        "The spec says {policy}, but the group {} has the policy {}, which Oxide cannot change. Set the field back, or \
         delete the group in the rack and then replace the control plane machines",
        group.named.name, group.policy
    );
    no(APPLIED, POLICY_IMMUTABLE, message)
}

fn joined(want: &Want, have: &Have) -> Condition {
    let members: Vec<_> =
        want.control_plane.iter().filter(|it| !it.deleting && have.states.contains_key(&it.instance_id)).collect();
    let outside: Vec<_> =
        members.iter().filter(|it| !have.joined.contains(&it.instance_id)).map(|it| &*it.name).collect();
    if outside.is_empty() {
        return yes(JOINED, "AllMachinesJoined");
    }
    let (count, all, names) = (outside.len(), members.len(), outside.join(", "));
    no(
        JOINED,
        "MachinesOutsideGroup",
        format!("{count} of {all} control plane machines are outside the group: {names}"),
    )
}
