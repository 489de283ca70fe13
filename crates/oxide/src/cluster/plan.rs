//! A cluster's decisions, gathered from its three parts. Nothing here calls the rack.

use std::collections::BTreeMap;

use keelson_engine::status::{self, Condition};
use keelson_engine::{Assessment, Change, Halt, Notes, Plan};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::spec::{Spec, Status};
use super::{endpoint, firewall, group};
use crate::client::model::{FLOATING_IPS, FloatingIp, GROUPS, Group, Named, RunState};
use crate::conditions::{DELETING, READY, no};
use crate::connection::change;
use crate::machine;
use crate::names::Owner;

pub const ADOPTION_REQUIRED: &str = "AdoptionRequired";

pub struct Want {
    pub owner: Owner,
    pub spec: Spec,
    /// From the spec, or else from the Cluster.
    pub host: Option<String>,
    pub port: i32,
    pub terminating: bool,
    pub provisioned: bool,
    /// The IDs that the user has told us to take over.
    pub adopt: Vec<String>,
    /// The name of the floating IP that CAPOx made for this object.
    pub inherited_ip: Option<String>,
    /// The VPC that has our rule, or is to get it.
    pub firewall_vpc: Option<String>,
    /// The OxideMachines that still need the credentials.
    pub machines: Vec<String>,
    pub control_plane: Vec<Member>,
}

/// A control plane machine that has an instance.
pub struct Member {
    pub name: String,
    pub instance_id: String,
    /// Its Machine is being deleted.
    pub draining: bool,
    /// Its OxideMachine is being deleted, so the instance is about to stop.
    pub deleting: bool,
    pub has_node: bool,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Have {
    /// All of the project's.
    pub ips: Vec<FloatingIp>,
    pub groups: Vec<Group>,
    /// The IDs of the instances in our group.
    pub joined: Vec<String>,
    /// By instance ID, for the control plane.
    pub states: BTreeMap<String, RunState>,
    pub rule: Option<Value>,
}

#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub enum Step {
    Create {
        collection: String,
        body: Value,
    },
    Mark {
        collection: String,
        id: String,
        description: String,
    },
    Delete {
        collection: String,
        id: String,
    },
    Stop {
        instance: String,
    },
    Detach {
        ip: String,
    },
    Attach {
        ip: String,
        instance: String,
    },
    /// `None` removes ours.
    SetRule(Option<Value>),
}

/// One part's share of the plan and of the status.
#[derive(Default)]
pub struct Part {
    pub steps: Vec<Step>,
    /// The first says whether the part is in place. None at all means that it is not wanted.
    pub conditions: Vec<Condition>,
}

impl Want {
    /// What is marked for another object is never taken, or the two would take it from each other for ever.
    pub fn adopts(&self, named: &Named) -> bool {
        self.adopt.contains(&named.id) && !self.owner.is_neighbours(&named.description)
    }

    pub fn mark(&self, collection: &str, named: &Named) -> Step {
        let description = self.owner.appended_to(&named.description);
        Step::Mark { collection: collection.into(), id: named.id.clone(), description }
    }
}

pub fn how_to_adopt(want: &Want, what: &str, named: &Named) -> String {
    if want.owner.is_neighbours(&named.description) {
        return format!(
            "The {what} {} belongs to another OxideCluster. If that is gone, clear the description in the rack",
            named.name
        );
    }
    format!(
        "The {what} {} already exists and is not known to be this cluster's. To adopt it, so that it is deleted with \
         the cluster, add the annotation {}: {}",
        named.name,
        keelson_engine::annotations::ADOPT,
        named.id
    )
}

/// The endpoint comes first, so that no other part's failure can hold up a failover.
pub fn plan(want: &Want, have: &Have) -> Plan {
    let parts = [
        ("controlPlaneEndpoint", endpoint::plan(want, have)),
        ("controlPlaneAntiAffinityPolicy", group::plan(want, have)),
        ("apiServerFirewallRule", firewall::plan(want, have)),
    ];
    let steps = || parts.iter().flat_map(|(field, part)| part.steps.iter().map(move |step| (*field, step)));
    let creates = steps().any(|(_, step)| matches!(step, Step::Create { .. } | Step::SetRule(Some(_))));
    let changes: Vec<Change> = steps().map(|(field, step)| change(field, (), step, step)).collect();
    let notes: Notes = [
        (Plan::CREATING.into(), json!(creates.then_some(true))),
        (firewall::VPC_NOTE.into(), json!(firewall::vpc_to_remember(want, have))),
    ]
    .into();
    Plan { changes, notes }
}

pub fn assess(want: &Want, have: &Have, previous: &Value) -> Assessment {
    let mut conditions = endpoint::plan(want, have).conditions;
    let others = [group::plan(want, have).conditions, firewall::plan(want, have).conditions];
    // Once machines exist, Ready speaks of the endpoint alone: anything but True turns off health checks.
    let wanted = [want.spec.policy.is_some(), want.spec.firewall_rule.is_some()];
    let missing = (others.iter().zip(wanted))
        .find_map(|(part, wanted)| part.first().filter(|it| wanted && it.status != Some(true)));
    if let Some(ready) = conditions.first_mut() {
        if want.terminating {
            *ready = no(READY, DELETING, "");
        } else if let Some(missing) = missing.filter(|_| !want.provisioned && ready.status == Some(true)) {
            *ready = Condition { name: READY, ..missing.clone() };
        }
    }
    conditions.extend(others.into_iter().flatten());

    let is_news = |it: &&Condition| status::find(previous, it.name).is_none_or(|old| old["reason"] != it.reason);
    let needs_a_person = [ADOPTION_REQUIRED, crate::connection::NOT_FOUND, endpoint::HELD, group::POLICY_IMMUTABLE];
    let warning = conditions.iter().filter(is_news).find(|it| needs_a_person.contains(&it.reason));
    let moving = conditions.iter().any(|it| it.reason == endpoint::MOVING);
    let status = Status { floating_ip: endpoint::status(want, have), anti_affinity_group: group::status(want, have) };
    Assessment {
        available: conditions.first().is_some_and(|ready| ready.status == Some(true)),
        halt: moving.then(|| Halt::polling("Waiting for the endpoint to move")),
        warning: warning.map(|it| (it.reason, it.message.clone())),
        fields: json!(status).as_object().cloned().unwrap_or_default(),
        spec: endpoint_to_publish(want, &status),
        conditions,
        ..Assessment::default()
    }
}

fn endpoint_to_publish(want: &Want, status: &Status) -> Map<String, Value> {
    let complete = want.spec.endpoint.as_ref().is_some_and(|it| it.host.is_some() && it.port.is_some());
    let host = want.host.as_ref().or(status.floating_ip.as_ref().map(|ip| &ip.address)).filter(|_| !complete);
    host.map(|host| ("controlPlaneEndpoint".into(), json!({"host": host, "port": want.port}))).into_iter().collect()
}

/// What is left to do of a deletion. The machines go first, since they need the project and the credentials.
pub fn teardown(want: &Want, have: &Have) -> Result<Vec<Step>, Halt> {
    Halt::all(
        want.machines.iter().map(|name| Halt::for_object(machine::DESCRIPTOR.id, name, "deleted").because(DELETING)),
    )?;
    let delete = |collection: &str, named: &Named| Step::Delete { collection: collection.into(), id: named.id.clone() };
    let mut steps: Vec<_> = have.rule.iter().map(|_| Step::SetRule(None)).collect();
    steps.extend(group::ours(want, have).map(|group| delete(GROUPS, &group.named)));
    for ip in have.ips.iter().filter(|ip| endpoint::is_ours(want, ip)) {
        steps.extend(ip.instance_id.as_ref().map(|_| Step::Detach { ip: ip.named.id.clone() }));
        steps.push(delete(FLOATING_IPS, &ip.named));
    }
    Ok(steps)
}
