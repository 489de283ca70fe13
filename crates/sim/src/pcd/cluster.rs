//! Host clusters.

use std::time::Instant;

use serde_json::{Value, json};

use super::resmgr::{Resmgr, no_route, ok, refusal};
use super::role::{HYPERVISOR, Stage};
use crate::openstack::{Error, Fields, Request, Result, now};

const REBALANCING: &str = "autoResourceRebalancing";
const GROUPS: [&str; 4] = ["vmHighAvailability", REBALANCING, "gpu", "cpu"];

pub fn route(resmgr: &mut Resmgr, request: &Request, path: &[&str]) -> Result {
    let position = |name: &str| resmgr.clusters.iter().position(|it| it["name"] == name);
    match (request.method.as_str(), path) {
        ("GET", []) => return Ok(ok(&resmgr.clusters.iter().map(|it| view(resmgr, it)).collect::<Value>())),
        ("GET", [name]) => return Ok(ok(&json!(position(name).map(|index| view(resmgr, &resmgr.clusters[index]))))),
        ("POST", []) => create(resmgr, &request.json()?)?,
        ("PUT", [name]) => {
            let index = position(name).ok_or_else(|| not_found(name))?;
            let mut groups = groups(&request.json()?)?;
            groups["updated_at"] = now().into();
            resmgr.clusters[index].merge(&groups);
        }
        ("DELETE", [name]) => {
            let index = position(name).ok_or_else(|| not_found(name))?;
            if resmgr.holders(HYPERVISOR).any(|(_, role)| role.options["hostcluster"] == *name) {
                return Err(refusal(500, "HostClusterDeleteFailed", "hostlist is not empty"));
            }
            resmgr.clusters.remove(index);
        }
        _ => return Err(no_route()),
    }
    Ok(ok(&Value::Null))
}

fn create(resmgr: &mut Resmgr, given: &Value) -> Result<()> {
    let (name, mut cluster) = (given.text("name"), groups(given)?);
    let is_cold =
        resmgr.first_cluster_attempt.get_or_insert_with(Instant::now).elapsed() < resmgr.settings.warm_up_time;
    if is_cold || name.is_empty() {
        return Err(failed());
    }
    if resmgr.clusters.iter().any(|it| it["name"] == name) {
        return Err(refusal(409, "HostClusterExists", format!("Cluster {name} already exists")));
    }
    cluster.merge(&json!({
        "name": name, "description": "", "aggregate_id": fastrand::u16(1..), "created_at": now(), "updated_at": null,
    }));
    resmgr.clusters.push(cluster);
    Ok(())
}

/// They are stored as they come, but for one default.
fn groups(given: &Value) -> Result<Value> {
    if !GROUPS.iter().all(|group| given[group].is_object()) {
        return Err(failed());
    }
    let mut groups: Value = GROUPS.into_iter().map(|group| (group, given[group].clone())).collect();
    if groups[REBALANCING].get("rebalancingFrequencyMins").is_none() {
        groups[REBALANCING]["rebalancingFrequencyMins"] = 10.into();
    }
    Ok(groups)
}

pub fn view(resmgr: &Resmgr, cluster: &Value) -> Value {
    let members = resmgr
        .holders(HYPERVISOR)
        .filter(|(_, role)| role.stage != Stage::Accepted && role.options["hostcluster"] == cluster["name"]);
    let members: Vec<_> = members.map(|(host, _)| &host.id).collect();
    let mut view = cluster.clone();
    view["hostlist"] = json!((!members.is_empty()).then_some(members));
    view
}

pub fn not_found(name: &str) -> Error {
    refusal(404, "HostClusterNotFound", format!("Cluster {name} not found"))
}

/// A cold region and a malformed body look alike.
fn failed() -> Error {
    Error::new(500, "Request Failed")
}
