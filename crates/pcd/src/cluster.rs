//! The HostCluster kind.

use keelson_engine::{Class, Failure};

use crate::framework::prelude::*;

pub(crate) struct HostCluster;

const WINDOW_NOTE: &str = "firstCreate";
const READ_ONLY: [&str; 4] = ["hostlist", "aggregate_id", "created_at", "updated_at"];

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = keeps_its_name)]
pub(crate) struct Spec {
    /// The name in resmgr, and of the hosts' availability zone. The object's name when unset.
    #[schemars(transform = immutable)]
    name: Option<Name>,
    /// Restarts the VMs of a failed host elsewhere. When unset, off at first and then left alone.
    vm_high_availability: Option<HighAvailability>,
    /// Moves VMs between hosts. When unset, off at first and then left alone.
    auto_resource_rebalancing: Option<Rebalancing>,
    /// GPU support. When unset, off at first and then left alone.
    gpu: Option<Gpu>,
    /// The CPU that VMs see. When unset, the default at first and then left alone.
    cpu: Option<Cpu>,
    /// How long to retry the errors with which a new region answers the create.
    #[serde(default = "eight_minutes")]
    create_retry_period: Period,
}

fn eight_minutes() -> Period {
    Period("8m".into())
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct HighAvailability {
    /// Whether it is on.
    enabled: Option<bool>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Rebalancing {
    /// Whether it is on.
    enabled: Option<bool>,
    /// `vm_workload_consolidation` or `node_resource_consolidation`.
    #[serde(rename = "rebalancingStrategy")]
    strategy: Option<String>,
    /// The minutes between runs. resmgr's default is 10.
    #[serde(rename = "rebalancingFrequencyMins")]
    frequency: Option<i32>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Gpu {
    /// Whether it is on.
    enabled: Option<bool>,
    /// Such as `passthrough`.
    mode: Option<Text>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Cpu {
    /// Such as `custom`. The default when unset.
    mode: Option<Word>,
    /// The model for the mode `custom`.
    model: Option<Word>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Status {
    name: Option<String>,
    vm_high_availability: Option<HighAvailability>,
    auto_resource_rebalancing: Option<Rebalancing>,
    gpu: Option<Gpu>,
    cpu: Option<Cpu>,
    #[serde(rename(serialize = "hostIDs", deserialize = "hostlist"))]
    host_ids: Option<Vec<String>>,
    #[serde(rename(serialize = "aggregateID", deserialize = "aggregate_id"))]
    aggregate_id: Option<i64>,
}

/// When the create was first sent. A new spec opens a new window.
#[derive(Deserialize, Serialize)]
struct Window {
    since: Timestamp,
    generation: i64,
}

/// The whole object. resmgr answers 500 unless all four groups are there, and stores `""` and `0` as values.
fn body(spec: &Spec, name: &str, stored: &Value) -> Value {
    let mut body = json!({
        "name": name,
        "vmHighAvailability": {"enabled": false},
        "autoResourceRebalancing": {"enabled": false},
        "gpu": {"enabled": false, "mode": ""},
        "cpu": {"mode": null, "model": null},
    });
    for (name, value) in stored.as_object().into_iter().flatten() {
        if !READ_ONLY.contains(&name.as_str()) && (!value.is_null() || body[name].is_null()) {
            body[name] = value.clone();
        }
    }
    let groups = json!({
        "vmHighAvailability": spec.vm_high_availability,
        "autoResourceRebalancing": spec.auto_resource_rebalancing,
        "gpu": spec.gpu,
    });
    overlay(&mut body, &groups);
    // Here null is a value, and the only way back to the default.
    if let (Some(cpu), Some(group)) = (&spec.cpu, body["cpu"].as_object_mut()) {
        group.extend([("mode".into(), json!(cpu.mode)), ("model".into(), json!(cpu.model))]);
    }
    body
}

#[async_trait]
impl PcdKind for HostCluster {
    const DESCRIPTOR: Descriptor = descriptor!(CLUSTER, "hostcluster");
    const DESCRIPTION: &'static str = "A cluster of hypervisors, which is also an availability zone.";
    const ID: &'static str = "The cluster's name.";
    type Spec = Spec;
    type Filter = ByName;
    type Status = Status;

    fn refine_schema(spec: &mut Value) {
        // Set here because the status shares these types, and has to take whatever resmgr says.
        let groups = &mut spec["properties"]["resource"]["properties"];
        for group in ["vmHighAvailability", "autoResourceRebalancing", "gpu"] {
            groups[group]["required"] = json!(["enabled"]);
        }
        let limits = json!({
            "rebalancingStrategy": {"enum": ["vm_workload_consolidation", "node_resource_consolidation"]},
            "rebalancingFrequencyMins": {"minimum": 1},
        });
        overlay(&mut groups["autoResourceRebalancing"]["properties"], &limits);
        let rule = "has(self.model) == (has(self.mode) && self.mode == 'custom')";
        keelson_engine::schema::add_rule(
            &mut groups["cpu"],
            rule,
            "model is required for the mode custom, and only for it",
        );
    }

    fn search(filter: &ByName, _inputs: &Inputs) -> Result<Value, Halt> {
        Ok(json!({"name": filter.name}))
    }

    fn key(want: &Want<'_, Spec>) -> Result<Value, Halt> {
        Ok(json!({"name": want.name(want.spec.name.as_deref())}))
    }

    fn plan_create(want: &Want<'_, Spec>) -> Result<Plan, Halt> {
        let (name, generation) = (want.name(want.spec.name.as_deref()), want.inputs.generation);
        let window = want.inputs.note::<Window>(WINDOW_NOTE).filter(|window| window.generation == generation);
        let window = window.unwrap_or(Window { since: want.now, generation });
        let until = window.since.saturating_add(want.spec.create_retry_period.duration()?).unwrap_or(Timestamp::MAX);
        let context = if want.now < until {
            json!({"retryUntil": keelson_engine::status::whole_seconds(until)})
        } else {
            json!({"gaveUpAfter": want.spec.create_retry_period})
        };
        let call = Call::post(&[CLUSTERS.path], body(want.spec, name, &Value::Null));
        let mut plan = Write { context, ..Write::new(Endpoint::V2, call) }.creating(Some(name));
        plan.notes.insert(WINDOW_NOTE.into(), json!(window));
        Ok(plan)
    }

    fn plan(want: &Want<'_, Spec>, have: &Resource) -> Result<Plan, Halt> {
        same_name(want.name(want.spec.name.as_deref()), have)?;
        let wanted = body(want.spec, &have.id, &have.body);
        let fields = differences(&have.body, &wanted);
        Ok(Write::new(Endpoint::V2, Call::put(&[CLUSTERS.path, &have.id], wanted)).changing(fields))
    }

    fn assess(_spec: Option<&Spec>, _inputs: &Inputs, have: &Resource, _now: Timestamp) -> Result<Assessment, Halt> {
        Ok(available(Status { host_ids: Some(texts(&have.body["hostlist"])), ..understand(have)? }))
    }

    async fn read(resmgr: &Resmgr, id: &str) -> Result<Option<Resource>, Halt> {
        read_item(resmgr, CLUSTERS, id).await
    }

    async fn find(resmgr: &Resmgr, query: &Value) -> Result<Vec<Resource>, Halt> {
        find_named(resmgr, CLUSTERS, "/name", &query["name"]).await
    }

    async fn admit(resmgr: &Resmgr, _want: &Want<'_, Spec>) -> Result<(), Halt> {
        let blueprints = resmgr.list(BLUEPRINTS).await?;
        if blueprints.is_empty() { Err(Halt::polling("Waiting for the region to have a blueprint")) } else { Ok(()) }
    }

    /// A cold region and a malformed body both answer 500, and only time tells them apart.
    async fn create(resmgr: &Resmgr, write: &Write) -> Result<String, Halt> {
        let id = write.id.clone().unwrap_or_default();
        let error = match write.send(resmgr).await {
            Ok(_) => return Ok(id),
            Err(error) if error.status == Some(500) => error,
            Err(error) => return Err(classify(error)),
        };
        if let Some(until) = write.context["retryUntil"].as_str() {
            return Err(error
                .context(&format!("the region may still be starting, so this is retried until {until}"))
                .into());
        }
        // No later pass will look for what this call may have made.
        if let Ok(Some(_)) = resmgr.get(CLUSTERS, &id).await {
            return Ok(id);
        }
        let period = text(&write.context["gaveUpAfter"]);
        let error = error.context(&format!("gave up creating the cluster after {period}; edit the spec to try again"));
        Err(Failure { class: Class::Invalid, ..error.into() }.into())
    }

    async fn delete(resmgr: &Resmgr, have: &Resource) -> Result<(), Halt> {
        wait_for_none("the cluster's hosts to leave it:", &texts(&have.body["hostlist"]))?;
        remove(resmgr, Endpoint::V2, &[CLUSTERS.path, &have.id]).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::framework::testing::{bodies, have, plan, ready};

    #[test]
    fn all_four_groups_are_sent_and_defaults_cause_no_update() {
        let (spec, inputs) = (json!({"autoResourceRebalancing": {"enabled": true}}), ready(&[]));
        let mut stored = bodies::<HostCluster>(&spec, &inputs, None).remove(0);
        let expected = json!({
            "name": "it", "vmHighAvailability": {"enabled": false}, "autoResourceRebalancing": {"enabled": true},
            "gpu": {"enabled": false, "mode": ""}, "cpu": {"mode": null, "model": null},
        });
        assert_eq!(stored, expected);
        overlay(&mut stored, &json!({"hostlist": ["h"], "autoResourceRebalancing": {"rebalancingFrequencyMins": 10}}));
        assert!(bodies::<HostCluster>(&spec, &inputs, Some(&have("it", stored))).is_empty());
    }

    #[test]
    fn an_empty_cpu_goes_back_to_the_default() {
        let stored = json!({"name": "it", "hostlist": ["h"], "cpu": {"mode": "custom", "model": "EPYC"}});
        let sent = bodies::<HostCluster>(&json!({"cpu": {}}), &ready(&[]), Some(&have("it", stored))).remove(0);
        assert_eq!((&sent["cpu"], sent.get("hostlist")), (&json!({"mode": null, "model": null}), None));
    }

    #[test]
    fn the_window_is_counted_from_the_note_until_the_spec_changes() {
        let mut inputs = ready(&[]);
        inputs.notes = plan::<HostCluster>(&json!({}), &inputs, None, 0).unwrap().notes;
        let context = |inputs: &Inputs, now| {
            Write::of(&plan::<HostCluster>(&json!({}), inputs, None, now).unwrap().changes[0]).unwrap().context
        };
        assert_eq!(context(&inputs, 479), json!({"retryUntil": "1970-01-01T00:08:00Z"}));
        assert_eq!(context(&inputs, 480), json!({"gaveUpAfter": "8m"}));
        inputs.generation += 1;
        assert_eq!(context(&inputs, 480), json!({"retryUntil": "1970-01-01T00:16:00Z"}));
    }
}
